//! Writes a layer's values into the files that a game is made of, and changes nothing else in them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::layers::{Content, layer_of};
use super::print::{is_identifier, quoted};
use super::project::{GAME, Project};
use super::sheet::is_sheet;
use super::templates::fighters_of;
use super::tree::{Entry, Node, Syntax};
use super::{Setting, slips};
use crate::basics::Name;
use crate::text::{Error, Source, Span};

/// For keys that no file of the game has room for.
const SPARE_FILE: &str = "applied.ron";

/// A file as it is, and as it would be.
#[derive(Debug)]
pub struct Draft {
    pub old: Arc<Source>,
    pub new: Arc<Source>,
}

#[derive(Default)]
struct Edits(BTreeMap<PathBuf, (Arc<Source>, Vec<Replacement>)>);

struct Replacement {
    range: Range<usize>,
    text: String,
}

fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[text[..at].rfind('\n').map_or(0, |end| end + 1)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

impl Edits {
    /// `cause` is the value that asked for it.
    fn replace(
        &mut self,
        place: &Span,
        range: Range<usize>,
        text: String,
        cause: &Node,
    ) -> Result<(), Error> {
        let Some(path) = &place.source.path else {
            return Err(cause.span.error(format!(
                "this value comes from {}, which is no file of the game",
                place.source.name
            )));
        };
        let file = self.0.entry(path.clone()).or_insert_with(|| (Arc::clone(&place.source), Vec::new()));
        file.1.push(Replacement { range, text });
        Ok(())
    }

    fn write(&mut self, target: &Node, layer: &Node) -> Result<(), Error> {
        if !target.merges_with(layer) {
            let word = layer.word().filter(|_| target.span.text().starts_with('"') && !layer.is_none());
            let text = word.map_or_else(|| layer.to_line(), |word| quoted(&word));
            let is_new = !target.has_value_of(layer);
            return if is_new {
                self.replace(&target.span, target.span.range.clone(), text, layer)
            } else {
                Ok(())
            };
        }
        let mut added = Vec::new();
        for entry in layer.entries() {
            match target.get(&entry.folded) {
                Some(own) => self.write(own, &entry.value)?,
                None => added.push(entry),
            }
        }
        self.append(&target.inner().span, &added)
    }

    /// At the end of a record, in its own layout.
    fn append(&mut self, record: &Span, added: &[&Entry]) -> Result<(), Error> {
        let Some(first) = added.first() else { return Ok(()) };
        let own = Node::parse(record).ok().filter(Node::is_record).ok_or_else(|| {
            first.key.span.error(format!(
                "{} has no record to write this into, on line {}",
                record.source.name,
                record.line()
            ))
        })?;
        let (text, closer) = (&record.source.text, record.range.end - 1);
        let spell = |entry: &&Entry| {
            let key = match entry.name() {
                name if record.text().starts_with('{') => quoted(&name),
                name if is_identifier(&name) => name,
                name => format!("r#{name}"),
            };
            format!("{key}: {}", entry.value.to_line())
        };
        let marks = slips::code(&text[record.range.start..closer]).filter(|(_, mark)| !mark.is_whitespace());
        let (mark_at, mark) = marks.last().unwrap_or((0, '('));
        let last = own.entries().last();
        let end = last
            .map_or(0, |last| last.value.span.range.end)
            .max(record.range.start + mark_at + mark.len_utf8());
        let comma = if last.is_some() && mark != ',' { "," } else { "" };
        let closers_line = closer - indent_at(text, closer).len().min(closer);
        if !(text.get(..closers_line).is_some_and(|before| before.ends_with('\n'))) {
            let gap = if last.is_some() { " " } else { "" };
            let fields: Vec<String> = added.iter().map(spell).collect();
            return self.replace(
                record,
                end..end,
                format!("{comma}{gap}{}", fields.join(", ")),
                &first.value,
            );
        }
        let outer = indent_at(text, closer);
        let indent =
            last.map(|last| indent_at(text, last.key.span.range.start)).filter(|own| own.len() > outer.len());
        let indent = indent.map_or_else(|| format!("{outer}    "), str::to_owned);
        let newline = if text[..closers_line].ends_with("\r\n") { "\r\n" } else { "\n" };
        let lines = added.iter().flat_map(|entry| [indent.clone(), spell(entry), ",".into(), newline.into()]);
        self.replace(record, end..end, comma.to_owned(), &first.value)?;
        self.replace(record, closers_line..closers_line, lines.collect(), &first.value)
    }

    fn drafts(self) -> Vec<Draft> {
        let draft = |(path, (old, mut replacements)): (PathBuf, (Arc<Source>, Vec<Replacement>))| {
            let mut text = old.text.clone();
            replacements.sort_by_key(|replacement| replacement.range.start);
            for Replacement { range, text: new } in replacements.into_iter().rev() {
                if text.get(range.clone()).is_some() {
                    text.replace_range(range, &new);
                }
            }
            Draft {
                new: Arc::new(Source { name: old.name.clone(), path: Some(path), text, is_shipped: false }),
                old,
            }
        };
        self.0.into_iter().map(draft).collect()
    }
}

/// The part of a layer whose values' paths are wanted.
fn part_of(layer: &Node, path: &mut Vec<String>, is_wanted: &impl Fn(&[String]) -> bool) -> Option<Node> {
    if !matches!(layer.shape, Syntax::Record { .. }) || layer.entries().is_empty() {
        return is_wanted(path).then(|| layer.clone());
    }
    let mut part = layer.clone();
    part.entries_mut()?.retain_mut(|entry| {
        path.push(entry.folded.clone());
        let kept = part_of(&entry.value, path, is_wanted);
        path.pop();
        kept.map(|kept| entry.value = kept).is_some()
    });
    (!part.entries().is_empty()).then_some(part)
}

/// The record that takes a key that the game's files don't have yet.
fn outermost(project: &Project) -> Result<Span, Error> {
    for path in project.files_in(GAME) {
        let layer = layer_of(&project.read(&path)?)?;
        if layer.entries().iter().all(|entry| !entry.key.span.source.is_shipped) {
            return Ok(layer.span);
        }
    }
    let path = project.folder.join(GAME).join(SPARE_FILE);
    let source = Source {
        name: path.display().to_string(),
        path: Some(path),
        text: "(\n)\n".into(),
        is_shipped: false,
    };
    Ok(Node::parse_document(&Arc::new(source).whole())?.span)
}

impl Content {
    /// An overlay or a sheet, as a layer.
    pub fn read_layer(&self, source: &Arc<Source>) -> Result<Node, Error> {
        if source.path.as_deref().is_some_and(is_sheet) {
            return Setting::layer_of(&self.read_sheet(source)?);
        }
        layer_of(source)
    }

    pub fn with_layer(&self, layer: &Node) -> Result<Self, Error> {
        let mut content = self.clone();
        content.add_inline(layer.clone(), "applied").map(|()| content)
    }

    /// The edits after which the project's files, with this arena, would give what the layer does.
    pub fn edits(&self, project: &Arc<Project>, mut layer: Node) -> Result<Vec<Draft>, Error> {
        if let Some(style) = layer.get("style") {
            return Err(style.span.error("a style can't be written into a game: choose it as the `base`"));
        }
        let (mut edits, mut arena) = (Edits::default(), self.arena.clone());
        let mut of_arena = Vec::new();
        for entry in layer.entries_mut().map(std::mem::take).unwrap_or_default() {
            let (own, shared) = self.parts_of(entry);
            of_arena.extend(own);
            layer.entries_mut().into_iter().for_each(|entries| entries.extend(shared.clone()));
        }
        for fighters in of_arena.extract_if(.., |entry| entry.folded == "fighters" && entry.value.is_record())
        {
            for change in fighters.value.entries() {
                let fighter =
                    fighters_of(&mut arena).find(|fighter| fighter.is_named(&Name::new(&change.name())));
                fighter.map_or(Ok(()), |fighter| edits.write(fighter, &change.value))?;
            }
        }
        edits.write(&arena, &Node::record(layer.span.clone(), of_arena))?;

        let game = Self::of_project(project)?;
        let [Some(all), Some(own)] = [self, &game].map(|content| content.tuning.written()) else {
            return Err(Error::new("this arena is no part of the game, so there is nothing to write into"));
        };
        // What an arena's own tuning sets would hide a value that was written into the game.
        let is_above_the_game = |path: &[String]| {
            let depth =
                |tree: &Node| (0..=path.len()).rfind(|&depth| tree.at(&path[..depth]).is_some()).unwrap_or(0);
            let place = |tree: &Node| {
                tree.at(&path[..depth(all)])
                    .map(|node| (node.span.source.name.clone(), node.span.range.clone()))
            };
            let is_a_value =
                depth(all) == path.len() || all.at(&path[..depth(all)]).is_some_and(|node| !node.is_record());
            depth(all) > 0
                && place(all) != place(own)
                && (is_a_value || game.tuning.merged().at(&path[..depth(all)]).is_none())
        };
        let own = Node { span: outermost(project)?, ..own.clone() };
        for (target, is_above) in [(all, true), (&own, false)] {
            let part = part_of(&layer, &mut Vec::new(), &|path| {
                !path.is_empty() && is_above_the_game(path) == is_above
            });
            part.map_or(Ok(()), |part| edits.write(target, &part))?;
        }
        Ok(edits.drafts())
    }
}
