//! `indes list`.

use std::io::Write;

use clap::Args;

use super::output::{self, TableFormat};
use super::shared::Shared;
use super::{Done, ExitStatus};
use crate::basics::{Catalog, printable};
use crate::content::shipped::{Shelf, Shipped};
use crate::lab::{Cell, Table};
use crate::script::Options;

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  indes list --tuning my-weapons.ron")]
pub struct List {
    /// The arena whose tuning is listed
    #[arg(long, default_value = "duel")]
    arena: String,
    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,
}

fn row(kind: &str, name: &str, about: &str) -> Vec<Cell> {
    [kind, name, &printable(about)].map(Cell::text).to_vec()
}

fn entries<T>(kind: &str, catalog: &Catalog<T>, about: fn(&T) -> &str) -> Vec<Vec<Cell>> {
    catalog.iter().map(|(name, entry)| row(kind, name.as_str(), about(entry))).collect()
}

impl List {
    pub fn run(&self, shared: &Shared, out: &mut impl Write) -> Done {
        let mut rows = Vec::new();
        for Shipped { name, .. } in Shelf::arenas_by_difficulty() {
            rows.push(row("arena", name, &Options::new().open_arena(name)?.build()?.setup.about));
        }
        for (kind, shelf) in [("overlay", Shelf::Overlays), ("keys", Shelf::Keys)] {
            rows.extend(shelf.files().iter().map(|file| row(kind, file.name, file.about())));
        }
        let loaded = shared.options().open_arena(&self.arena)?.build()?;
        let rules = &loaded.setup.rules;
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
        output::print(
            &Table { columns: vec!["kind", "name", "about"], rows, ..Table::default() },
            self.format,
            out,
        )?;
        Ok(ExitStatus::Fine)
    }
}
