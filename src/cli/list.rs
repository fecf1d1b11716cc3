//! `indes list`.

use std::io::Write;

use clap::Args;

use super::output::{self, TableFormat};
use super::shared::Shared;
use super::{Done, ExitStatus};
use crate::basics::{Catalog, printable};
use crate::content::Project;
use crate::content::shipped::{Shelf, first_comment};
use crate::lab::{Cell, Table};
use crate::script::Options;
use crate::text::Source;

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  indes list --tuning my-weapons.ron")]
pub struct List {
    /// The arena whose tuning is listed [default: the one that the game opens, or duel]
    #[arg(long)]
    arena: Option<String>,
    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,
}

fn row(kind: &str, name: &str, about: &str) -> Vec<Cell> {
    [kind, &printable(name), &printable(about)].map(Cell::text).to_vec()
}

fn entries<T>(kind: &str, catalog: &Catalog<T>, about: fn(&T) -> &str) -> Vec<Vec<Cell>> {
    catalog.iter().map(|(name, entry)| row(kind, name.as_str(), about(entry))).collect()
}

impl List {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        let project = shared.options().project_of(self.arena.as_deref().unwrap_or_default())?;
        let mut rows = Vec::new();
        for name in Project::offered(project.as_deref(), Shelf::Arenas) {
            let loaded = Options::new()
                .in_project(project.clone())
                .open_arena(&name)
                .and_then(|content| content.build());
            rows.push(row(
                "arena",
                &name,
                &loaded.map_or_else(|error| error.message().into(), |loaded| loaded.setup.about.clone()),
            ));
        }
        for (kind, shelf) in [("overlay", Shelf::Overlays), ("keys", Shelf::Keys)] {
            for name in Project::offered(project.as_deref(), shelf) {
                let own =
                    project.as_ref().and_then(|project| Source::read(&project.find(shelf, &name)?).ok());
                let source = own.or_else(|| Some(shelf.find(&name)?.source()));
                rows.push(row(kind, &name, source.as_ref().map_or("", |source| first_comment(&source.text))));
            }
        }
        let content = shared.options().open(self.arena.as_deref())?;
        let loaded = content.build()?;
        let rules = &loaded.setup.rules;
        let spare = content.spare_entries(&loaded);
        rows.extend(entries("weapon", &rules.weapons, |weapon| &weapon.about));
        rows.extend(entries("moveset", &rules.movesets, |moveset| &moveset.about));
        rows.extend(entries("attack", &rules.melee.attacks, |attack| &attack.about));
        rows.extend(entries("armor", &rules.armor, |armor| &armor.about));
        rows.extend(entries("shield", &rules.shields, |shield| &shield.about));
        rows.extend(entries("class", &rules.classes, |class| &class.about));
        rows.extend(entries("move", &rules.melee.moves, |numbers| &numbers.about));
        rows.extend(entries("ability", &rules.abilities, |ability| &ability.about));
        rows.extend(entries("brain", &loaded.brains.all, |brain| &brain.about));
        rows.extend(entries("template", &rules.templates, |_| ""));
        // A catalog's key is its kind, in the plural.
        let is_spare = |row: &[Cell]| {
            spare.iter().any(|(catalog, name)| {
                catalog.starts_with(&row[0].to_string()) && name.is(&row[1].to_string())
            })
        };
        rows.retain(|row| !is_spare(row));
        output::print(
            &Table { columns: vec!["kind", "name", "about"], rows, ..Table::default() },
            self.format,
            out,
        )?;
        Ok(ExitStatus::Fine)
    }
}
