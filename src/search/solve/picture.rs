//! A solution as text: each distance's table, and then each fighter's mix against distance.

use unicode_width::UnicodeWidthStr;

use super::{Choice, Solution, Solved};
use crate::lab::Cell;

/// A share that rounds to nothing.
const NEVER: f64 = 0.005;
const CELL_WIDTH: usize = 5;

struct Picture<'a> {
    solution: &'a Solution,
    head_width: usize,
    lines: Vec<String>,
}

pub(super) fn of(solution: &Solution) -> Vec<String> {
    let longest = solution.choices.iter().flatten().map(|choice| choice.name.width()).max().unwrap_or(0);
    let mut picture = Picture { solution, head_width: longest + 3, lines: Vec::new() };
    solution.solved.iter().for_each(|solved| picture.table(solved));
    if solution.solved.len() < solution.asked {
        let (done, asked) = (solution.solved.len(), solution.asked);
        picture.lines.push(format!(
            "It was stopped after {done} of {asked} distances, so there is no verdict on any option."
        ));
    } else {
        picture.mixes(0);
        picture.lines.push(String::new());
        picture.mixes(1);
    }
    picture.lines
}

fn percent(share: f64) -> String {
    if share < NEVER { "·".into() } else { format!("{:.0}%", 100.0 * share) }
}

impl Picture<'_> {
    fn line(&mut self, head: &str, cells: impl Iterator<Item = String>) {
        let cells: Vec<String> = cells.map(|cell| format!("{cell:>CELL_WIDTH$}")).collect();
        let padding = " ".repeat(self.head_width.saturating_sub(head.width()));
        self.lines.push(format!("{head}{padding}{}", cells.concat()).trim_end().to_owned());
    }

    /// An option keeps its number at every distance.
    fn number(&self, side: usize, choice: &Choice) -> usize {
        self.solution.choices[side].iter().take_while(|other| other.name != choice.name).count() + 1
    }

    fn head(&self, side: usize, choice: &Choice) -> String {
        format!("{:>2} {choice}", self.number(side, choice))
    }

    fn table(&mut self, solved: &Solved) {
        let ([hero, foe], value) = (&self.solution.names, Cell::number(solved.value, 1));
        self.lines.push(format!(
            "At {:.2} m, {hero} (rows) gains {value} an exchange from {foe} (columns):",
            solved.distance_m
        ));
        let numbers: Vec<String> =
            solved.choices[1].iter().map(|choice| self.number(1, choice).to_string()).collect();
        self.line("", numbers.into_iter().chain(["mix".into()]));
        for ((choice, row), &share) in solved.choices[0].iter().zip(&solved.payoffs).zip(&solved.mixes[0]) {
            let gains =
                row.iter().map(|&gain| if gain.abs() < 0.5 { "·".into() } else { format!("{gain:+.0}") });
            self.line(&self.head(0, choice), gains.chain([percent(share)]));
        }
        self.line("   mix", solved.mixes[1].iter().copied().map(percent));
        self.lines.push(String::new());
    }

    fn mixes(&mut self, side: usize) {
        let Solution { names, choices, solved, .. } = self.solution;
        let shares = |choice: &Choice| -> Vec<Option<f64>> {
            solved.iter().map(|solved| solved.share_of(side, &choice.name)).collect()
        };
        self.line(
            &format!("{}, at m", names[side]),
            solved.iter().map(|solved| format!("{:.2}", solved.distance_m)),
        );
        for choice in &choices[side] {
            self.line(
                &self.head(side, choice),
                shares(choice).into_iter().map(|share| share.map(percent).unwrap_or_default()),
            );
        }
        let is_unused = |choice: &&Choice| {
            shares(choice).into_iter().flatten().reduce(f64::max).is_some_and(|most| most < NEVER)
        };
        let unused: Vec<&str> =
            choices[side].iter().filter(is_unused).map(|choice| choice.name.as_str()).collect();
        let verdict =
            if self.solution.spans_every_reach { "Never worth using" } else { "Unused at these distances" };
        self.lines.push(format!(
            "{verdict}: {}.",
            if unused.is_empty() { "nothing".into() } else { unused.join(", ") }
        ));
    }
}
