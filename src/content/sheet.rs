//! A game's values as rows for a spreadsheet, and such rows read back as a layer.

use std::path::Path;
use std::sync::Arc;

use super::layers::Content;
use super::setting::{Setting, key_of};
use super::shipped::Shelf;
use super::stack::CATALOGS;
use super::templates::fighters_of;
use super::tree::{Node, Syntax};
use super::{Loaded, print};
use crate::basics::{Name, fold, printable};
use crate::text::{Error, Source};

/// The endings of keys, the longer of two alike first.
const UNITS: [(&str, &str); 14] = [
    ("_n_m_s", "N m s"),
    ("_n_s_m", "N s/m"),
    ("_m_s2", "m/s2"),
    ("_rad_s", "rad/s"),
    ("_per_s", "per s"),
    ("_m_s", "m/s"),
    ("_n_s", "N s"),
    ("_n_m", "N m"),
    ("_deg", "deg"),
    ("_rad", "rad"),
    ("_kg", "kg"),
    ("_s", "s"),
    ("_m", "m"),
    ("_n", "N"),
];
/// A hero stands elsewhere in each arena, and one sheet is laid over them all.
const PLACING: [&str; 4] = ["name", "team", "at", "facing"];

pub struct SheetRow {
    pub key: String,
    pub value: SheetValue,
    pub unit: &'static str,
    pub about: String,
}

pub enum SheetValue {
    Number(f64),
    Text(String),
}

pub fn is_sheet(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
}

/// The comment after a value that has its line to itself.
fn comment_on(value: &Node) -> Option<String> {
    let rest = value.span.source.text.get(value.span.range.end..)?.lines().next()?;
    Some(rest.trim_start_matches([',', ' ', '\t']).strip_prefix("//")?.trim().to_owned())
}

/// The shipped files explain each key once, on whichever entry comes first.
fn explanation(path: &[String]) -> Option<String> {
    fn find(node: &Node, key: &str) -> Option<String> {
        node.get(key)
            .and_then(comment_on)
            .or_else(|| node.entries().iter().find_map(|entry| find(&entry.value, key)))
    }
    let (catalog, _) = CATALOGS.iter().find(|(keys, _)| {
        keys.len() < path.len() && keys.iter().zip(path).all(|(key, own)| *key == fold(own))
    })?;
    find(Content::shipped().ok()?.tuning.merged().at(catalog)?, path.last()?)
}

fn add_rows(path: &mut Vec<String>, node: &Node, about: &str, rows: &mut Vec<SheetRow>) {
    let own_about = node.get("about").and_then(Node::word);
    let mut descend = |key: String, child: &Node| {
        path.push(key);
        add_rows(path, child, own_about.as_deref().unwrap_or(about), rows);
        path.pop();
    };
    let has_parts = node.variant_name().is_some() || node.items().iter().any(Node::is_record);
    if node.is_record() {
        let values = node.entries().iter().filter(|entry| entry.folded != "about");
        values.for_each(|entry| descend(entry.name(), &entry.value));
    } else if has_parts {
        for (index, item) in node.items().iter().enumerate() {
            descend(item.name().unwrap_or_else(|| index.to_string()), item);
        }
    } else {
        let last = format!("_{}", fold(path.last().map_or("", String::as_str)));
        let text = || SheetValue::Text(printable(&node.word().unwrap_or_else(|| node.to_line())));
        rows.push(SheetRow {
            key: key_of(path),
            value: node.number().map_or_else(|_| text(), SheetValue::Number),
            unit: UNITS.iter().find(|(ending, _)| last.ends_with(ending)).map_or("", |(_, unit)| unit),
            about: printable(
                &comment_on(node).or_else(|| explanation(path)).unwrap_or_else(|| about.to_owned()),
            ),
        });
    }
}

/// A key and a value, with the line that they are on.
struct Written {
    line: usize,
    key: String,
    value: String,
}

/// A spreadsheet chooses its separator by its owner's language, and only the heading tells which.
fn read_rows(source: &Arc<Source>) -> Result<(Vec<Written>, u8), Error> {
    for separator in *b",;\t" {
        let mut builder = csv::ReaderBuilder::new();
        let reader = builder
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(source.text.as_bytes());
        let mut records = reader.into_records().flatten();
        let heading = records.find_map(|record| {
            let column = |name| record.iter().position(|cell| fold(cell.trim()) == name);
            column("key").zip(column("value"))
        });
        let Some((key, value)) = heading else { continue };
        let (mut line, mut counted) = (1, 0);
        let rows = records.filter_map(|record| {
            // A record's own position is before any empty lines, and its line ignores a bare CR.
            let rest = source.text.get(usize::try_from(record.position()?.byte()).ok()?..)?;
            let start = source.text.len() - rest.trim_start_matches(['\r', '\n']).len();
            line += source.text.get(std::mem::replace(&mut counted, start)..start)?.matches('\n').count();
            let cell = |column| record.get(column).unwrap_or_default().trim().replace(['\r', '\n'], " ");
            Some(Written { line, key: cell(key), value: cell(value) })
        });
        return Ok((rows.filter(|row| !(row.key.is_empty() && row.value.is_empty())).collect(), separator));
    }
    Err(source.whole().at(0).error(
        "this sheet has no row that heads its columns `key` and `value`, as `indes export --format csv` does",
    ))
}

/// A cell as RON. None if a comma in it could mark either decimals or thousands.
fn as_ron(cell: &str, present: Option<&Node>, separator: u8) -> Option<String> {
    let cell = cell
        .strip_prefix('\'')
        .filter(|rest| rest.trim_start().starts_with(['=', '+', '-', '@']))
        .unwrap_or(cell);
    if present.is_some_and(|present| {
        matches!(present.shape, Syntax::Leaf) && present.span.text().ends_with(['"', '#'])
    }) {
        return Some(if cell == "None" || cell.starts_with('"') {
            cell.to_owned()
        } else {
            print::quoted(cell)
        });
    }
    let number = cell.replace('−', "-").replacen(',', ".", 1);
    if number.parse::<f64>().is_err() {
        return Some(if ["true", "false"].contains(&fold(cell).as_str()) {
            fold(cell)
        } else {
            cell.to_owned()
        });
    }
    let may_be_thousands = cell
        .split_once(',')
        .is_some_and(|(whole, rest)| rest.len() == 3 && whole.trim_start_matches('-') != "0");
    (separator != b',' || !may_be_thousands).then_some(number)
}

impl Content {
    /// The tuning's values, and those that the arena gives its own templates and fighters.
    pub fn sheet(&self, loaded: &Loaded) -> Vec<SheetRow> {
        let (mut tuning, spare, mut rows) = (self.written_tuning(), self.spare_entries(loaded), Vec::new());
        for (catalog, _) in CATALOGS {
            let is_spare =
                |name: &str| catalog.last().is_some_and(|key| spare.contains(&(*key, Name::new(name))));
            if let Some(entries) = tuning.at_mut(catalog).and_then(Node::entries_mut) {
                entries.retain(|entry| !is_spare(&entry.name()));
            }
        }
        // A designer's own entries come before the rules' many defaults.
        let (mut files, mut arena) = (tuning.entries().to_vec(), self.arena.clone());
        files.sort_by_key(|file| file.value.written_leaf().is_none());
        if let Some(templates) = arena.get("templates") {
            add_rows(&mut vec!["templates".into()], templates, "", &mut rows);
        }
        for fighter in fighters_of(&mut arena) {
            let name = fighter.name().unwrap_or_default();
            fighter
                .entries_mut()
                .into_iter()
                .for_each(|all| all.retain(|entry| !PLACING.contains(&entry.folded.as_str())));
            add_rows(&mut vec!["fighters".into(), name], fighter, "", &mut rows);
        }
        for file in files {
            add_rows(&mut vec![file.name()], &file.value, "", &mut rows);
        }
        rows
    }

    /// What a key's value is now, whether it is written there or inherited. `arena` is expanded.
    fn present<'a>(&'a self, path: &[String], arena: &'a Node) -> Option<&'a Node> {
        let in_arena = |arena: &'a Node| match path {
            [first, rest @ ..] if fold(first) == "fighters" => {
                let later = arena.get("waves").into_iter().flat_map(Node::items);
                std::iter::once(arena).chain(later).find_map(|holder| holder.get("fighters")?.at(rest))
            }
            _ => arena.at(path),
        };
        in_arena(&self.arena).or_else(|| in_arena(arena)).or_else(|| self.tuning.merged().at(path))
    }

    /// The same, as text.
    pub fn present_value(&self, setting: &Setting) -> Option<String> {
        self.present(&setting.path(), &self.arena).map(Node::to_line)
    }

    /// Whether a path leads into a fighter or a template that only the project's other arenas have.
    fn is_elsewhere(&self, path: &[String]) -> bool {
        let ([catalog, name, ..], Some(project)) = (path, &self.project) else { return false };
        let has_it = |arena: &Node| match fold(catalog).as_str() {
            "fighters" => fighters_of(&mut arena.clone()).any(|fighter| fighter.is_named(&Name::new(name))),
            "templates" => arena.at(&path[..2]).is_some(),
            _ => false,
        };
        let read = |name: String| {
            Node::parse_document(&project.read(&project.find(Shelf::Arenas, &name)?).ok()?.whole()).ok()
        };
        ["fighters", "templates"].contains(&fold(catalog).as_str())
            && !has_it(&self.arena)
            && self.tuning.merged().at(&path[..2]).is_none()
            && project.names(Shelf::Arenas).into_iter().filter_map(read).any(|arena| has_it(&arena))
    }

    /// The rows that differ from this content. One that doesn't would pin a value that is inherited.
    pub fn read_sheet(&self, source: &Arc<Source>) -> Result<Vec<Setting>, Error> {
        let ((rows, separator), arena) = (read_rows(source)?, self.expanded_arena()?);
        // Each row is written again on its own line, so that an error about it names that line.
        let (mut text, mut line, mut places) = (String::new(), 1, Vec::new());
        for row in rows {
            let on_its_line = |message: &str| {
                let shown = format!("{}{} {}", "\n".repeat(row.line - 1), row.key, row.value);
                Source::new(&source.name, shown).whole().at(row.line - 1).error(message)
            };
            let key = Setting::new(Source::new("", &row.key).whole(), &Source::new("", "0").whole())?;
            let path = key.path();
            let present = self.present(&path, &arena);
            let value = match as_ron(&row.value, present, separator) {
                _ if row.key.is_empty() => return Err(on_its_line("this row has a value, and no key")),
                // A heading that somebody has put between the rows.
                _ if row.value.is_empty() && present.is_none_or(Node::is_record) => continue,
                _ if self.is_elsewhere(&path) => continue,
                Some(value)
                    if value.starts_with(|first: char| first.is_ascii_digit())
                        && value.parse::<f64>().is_err() =>
                {
                    return Err(on_its_line(
                        "expected a plain number here, with no unit, space or percent sign",
                    ));
                }
                Some(value) => value,
                None => {
                    return Err(on_its_line(
                        "this comma could mark decimals or thousands: write `1.5` or `1500`",
                    ));
                }
            };
            text.push_str(&"\n".repeat(row.line - std::mem::replace(&mut line, row.line)));
            places.push((text.len(), row.key.len(), value.len(), present));
            text.extend([&row.key, " ", &value]);
        }
        let (whole, mut settings) = (Source::new(&source.name, text).whole(), Vec::<Setting>::new());
        for (start, key, value, present) in places {
            let part = |from: usize, length: usize| {
                whole.of(whole.text().get(from..from + length).unwrap_or_default())
            };
            let setting = Setting::new(part(start, key), &part(start + key + 1, value))?;
            if present.is_some_and(|present| setting.has_value(present)) {
                continue;
            }
            if settings
                .iter()
                .any(|known| fold(known.key()) == fold(setting.key()) && known.value() != setting.value())
            {
                return Err(part(start, key).error("an earlier row gives this key another value"));
            }
            settings.push(setting);
        }
        Ok(settings)
    }
}
