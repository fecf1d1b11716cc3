//! The equilibrium of a zero-sum table, by linear programming.

use microlp::{ComparisonOp, OptimizationDirection, Problem, Variable};

/// A mix that gives up less health than this is as good as the best.
const TOLERANCE: f64 = 1e-3;
const EVENING_STEPS: u32 = 120;

/// The chooser of rows is paid each cell.
pub struct Payoffs<'a>(pub &'a [Vec<f64>]);

impl Payoffs<'_> {
    /// Maximizes `weights · mix + prize * floor`, where the mix earns `floor` against every column
    /// and the floor is at least `least`.
    fn optimize(&self, weight: impl Fn(usize) -> f64, prize: f64, least: f64) -> Option<(Vec<f64>, f64)> {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let shares: Vec<Variable> =
            (0..self.0.len()).map(|row| problem.add_var(weight(row), (0.0, 1.0))).collect();
        let floor = problem.add_var(prize, (least, f64::INFINITY));
        problem.add_constraint(
            shares.iter().map(|&share| (share, 1.0)).collect::<Vec<_>>(),
            ComparisonOp::Eq,
            1.0,
        );
        for column in 0..self.0.first()?.len() {
            let earned = shares.iter().zip(self.0).map(|(&share, row)| (share, row[column]));
            problem.add_constraint(earned.chain([(floor, -1.0)]).collect::<Vec<_>>(), ComparisonOp::Ge, 0.0);
        }
        let solution = problem.solve().ok()?.into_solution().ok()?;
        Some((shares.iter().map(|&share| solution.var_value(share)).collect(), solution.var_value(floor)))
    }

    /// The row chooser's best mix, and what it is sure to earn. Where many mixes are as good, it is
    /// the most even: that with the least sum of squares, found by the Frank-Wolfe method.
    pub fn solve(&self) -> Option<(Vec<f64>, f64)> {
        let (mut mix, value) = self.optimize(|_| 0.0, 1.0, f64::NEG_INFINITY)?;
        for _ in 0..EVENING_STEPS {
            let (corner, _) = self.optimize(|row| -mix[row], 0.0, value - TOLERANCE)?;
            let way: Vec<f64> = corner.iter().zip(&mix).map(|(to, from)| to - from).collect();
            let along = |other: &[f64]| way.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
            let step = (-along(&mix) / along(&way).max(f64::EPSILON)).clamp(0.0, 1.0);
            mix.iter_mut().zip(&way).for_each(|(share, way)| *share = (*share + step * way).max(0.0));
        }
        Some((mix, value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solve<const N: usize>(rows: &[[i32; N]]) -> (Vec<f64>, f64) {
        Payoffs(&rows.iter().map(|row| row.map(f64::from).to_vec()).collect::<Vec<_>>()).solve().unwrap()
    }

    #[test]
    fn a_table_from_another_game_has_its_known_value_and_mix() {
        let (mix, value) = solve(&[
            [29, -31, -68, 34],
            [-75, -31, 75, 79],
            [-80, 36, 36, 39],
            [24, 2, -68, -68],
            [64, -68, 13, 65],
        ]);
        assert!((value + 4.79).abs() < 0.005, "{value}");
        assert!(
            mix.iter().zip([0.0, 0.0, 0.39, 0.33, 0.28]).all(|(share, known)| (share - known).abs() < 0.006),
            "{mix:?}"
        );
    }

    #[test]
    fn rows_that_are_as_good_share_alike_and_a_worse_one_gets_nothing() {
        let (mix, _) = solve(&[[0, 0], [0, 0], [-1, 0]]);
        assert!((mix[0] - mix[1]).abs() < 0.01 && mix[2] < 0.002, "{mix:?}");
    }
}
