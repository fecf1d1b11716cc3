//! Which key does what. Every key is data, from `keys/qwerty.ron` and a user's changes to it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::alphabets::latin_twin;
use crate::basics::settings::{Check, Checked, Fault, settings};
use crate::content::Node;
use crate::content::shipped::Shelf;
use crate::play::{Command, KeyContext, Steering};
use crate::text::{Error, Source};

#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
#[serde(try_from = "String", into = "String")]
pub struct Key {
    code: KeyCode,
    modifiers: KeyModifiers,
}

impl Key {
    /// Shift and Caps Lock make no difference to a character.
    fn new(code: KeyCode, modifiers: KeyModifiers) -> Self {
        match code {
            KeyCode::Char(character) => Self {
                code: KeyCode::Char(character.to_lowercase().next().unwrap_or(character)),
                modifiers: modifiers - KeyModifiers::SHIFT,
            },
            _ => Self { code, modifiers },
        }
    }

    /// Whether they are one key of the keyboard, whatever else was down with each.
    pub fn is_same_place(self, other: Self) -> bool {
        self.on_latin_layout().code == other.on_latin_layout().code
    }

    /// Whether Shift makes a different character of it, which is then reported in its place.
    pub fn is_symbol(self) -> bool {
        matches!(self.code, KeyCode::Char(character) if character != ' ' && !character.is_alphabetic())
    }

    fn without_alt(self) -> Self {
        Self { modifiers: self.modifiers - KeyModifiers::ALT, ..self }
    }

    fn on_latin_layout(self) -> Self {
        Self { code: self.code.as_char().and_then(latin_twin).map_or(self.code, KeyCode::Char), ..self }
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        Self::new(
            event.code,
            event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT | KeyModifiers::SHIFT),
        )
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if let Some(character) = text.parse::<char>().ok().filter(|character| !character.is_control()) {
            return Ok(Self::new(KeyCode::Char(character), KeyModifiers::NONE));
        }
        let parsed = crokey::parse(&text.to_lowercase().replace('+', "-")).map(Into::<KeyEvent>::into).ok();
        parsed.map(Self::from).ok_or_else(|| format!("unknown key `{text}`: expected a character, or a name such as \"space\", \"up\" or \"ctrl-s\""))
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}

impl Checked for Key {}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefixes =
            [(KeyModifiers::CONTROL, "^"), (KeyModifiers::ALT, "Alt-"), (KeyModifiers::SHIFT, "Shift-")];
        prefixes
            .iter()
            .filter(|(modifier, _)| self.modifiers.contains(*modifier))
            .try_for_each(|(_, prefix)| f.write_str(prefix))?;
        match self.code {
            KeyCode::Char(' ') => f.write_str("Space"),
            KeyCode::Char(character) => write!(f, "{}", character.to_ascii_uppercase()),
            // These three have other names on macOS.
            KeyCode::Enter => f.write_str("Enter"),
            KeyCode::Backspace => f.write_str("Backspace"),
            KeyCode::Delete => f.write_str("Del"),
            KeyCode::PageUp => f.write_str("PgUp"),
            KeyCode::PageDown => f.write_str("PgDn"),
            code => write!(f, "{code}"),
        }
    }
}

settings! {
    pub struct KeyMap {
        screen_movement: bool,
        guard_follows_footwork: bool,
        keys: BTreeMap<Command, Vec<Key>>,
    }
}

impl KeyMap {
    /// A shipped map or a file; with neither, `keys.ron` in the user's config folder, if it is there.
    pub fn load(name: Option<&str>) -> Result<Self, Error> {
        let own = etcetera::choose_base_strategy()
            .ok()
            .map(|base| base.config_dir().join("indes").join("keys.ron"))
            .filter(|path| path.is_file());
        let source = match (name, own) {
            (None, Some(path)) => Source::read(&path)?,
            _ => Shelf::Keys.resolve("key map", name.unwrap_or("qwerty"), Path::new(""), &[])?,
        };
        let mut tree =
            Node::parse_document(&Shelf::Keys.resolve("key map", "qwerty", Path::new(""), &[])?.whole())?;
        let changes = Node::parse_document(&source.whole())?;
        tree.overlay(changes.clone())?;
        let mut map: Self = tree.decode()?;
        let own: BTreeMap<Command, Vec<Key>> =
            changes.get("keys").map(Node::decode).transpose()?.unwrap_or_default();
        map.displace_defaults(|command| own.contains_key(&command));
        map.has_no_conflict().map_err(|fault| tree.blame(fault)).map(|()| map)
    }

    fn bindings(&self) -> impl Iterator<Item = (Command, Key)> {
        self.keys.iter().flat_map(|(&command, keys)| keys.iter().map(move |&key| (command, key)))
    }

    /// A user's own binding takes its key from any default, so that a new default breaks no key map.
    fn displace_defaults(&mut self, is_own: impl Fn(Command) -> bool) {
        let own: Vec<(Command, Key)> = self.bindings().filter(|&(command, _)| is_own(command)).collect();
        for (&command, keys) in self.keys.iter_mut().filter(|(command, _)| !is_own(**command)) {
            keys.retain(|&key| {
                !own.iter().any(|&(other, taken)| taken == key && command.clashes_with(other))
            });
        }
    }

    pub fn is_one(tree: &Node) -> bool {
        ["keys", "screen_movement", "guard_follows_footwork"].iter().any(|key| tree.get(key).is_some())
    }

    fn has_no_conflict(&self) -> Check {
        if self.keys.get(&Command::Quit).is_none_or(Vec::is_empty) {
            return Err(Fault::new("`quit` needs a key").inside("quit").inside("keys"));
        }
        for (command, key) in self.bindings() {
            if let Some((other, _)) = self
                .bindings()
                .find(|&(other, same)| other != command && same == key && command.clashes_with(other))
            {
                let message = format!(
                    "the key {key} is bound to both `{command}` and `{other}`: give one of them another"
                );
                return Err(Fault::new(message).inside(&command).inside("keys"));
            }
        }
        Ok(())
    }

    /// What a key does in a context, which takes precedence over ordinary fighting.
    /// A letter of another alphabet, unless it is bound itself, acts as the Latin one on its key.
    pub fn command(&self, key: Key, context: KeyContext) -> Option<Command> {
        let find = |key| self.bound_to(key, context);
        // A key that comes hard on the heels of Escape reads as Alt with it, and quitting must always work.
        let quit = || find(key.without_alt()).filter(|&command| command == Command::Quit);
        find(key).or_else(|| find(key.on_latin_layout())).or_else(quit)
    }

    fn bound_to(&self, key: Key, context: KeyContext) -> Option<Command> {
        let bound = || self.keys.iter().filter(|(_, keys)| keys.contains(&key)).map(|(&command, _)| command);
        [context, KeyContext::Always, KeyContext::Fighting]
            .iter()
            .find_map(|&wanted| bound().find(|command| command.context() == wanted))
    }

    pub fn steering(&self) -> Steering {
        Steering { is_by_screen: self.screen_movement, guard_follows: self.guard_follows_footwork }
    }

    /// The command's first key, as the screen shows it.
    pub fn name(&self, command: Command) -> String {
        self.keys.get(&command).and_then(|keys| keys.first()).map_or_else(|| "none".into(), Key::to_string)
    }

    /// Several commands' keys: run together if each is one character.
    pub fn names(&self, commands: &[Command]) -> String {
        let names: Vec<String> = commands.iter().map(|&command| self.name(command)).collect();
        names.join(if commands.len() > 2 && names.iter().all(|name| name.chars().count() == 1) {
            ""
        } else {
            " "
        })
    }

    /// The text with each `{command}` replaced by its key.
    pub fn fill_in(&self, text: &str) -> String {
        Command::iter().fold(text.to_owned(), |text, command| {
            text.replace(&format!("{{{command}}}"), &self.name(command))
        })
    }
}
