//! Writes a tree back as RON, for recordings.

use super::Node;
use super::tree::Syntax;

/// A value that fits in this many characters stays on one line.
const LINE_WIDTH: usize = 96;

pub(super) fn quoted(text: &str) -> String {
    ron::to_string(text).unwrap_or_default()
}

pub(super) fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
}

impl Node {
    pub fn to_line(&self) -> String {
        self.print(None)
    }

    /// Spread over lines, with only the closing bracket unindented.
    pub fn to_block(&self) -> String {
        self.inner().print(Some(0))
    }

    fn print(&self, depth: Option<usize>) -> String {
        let deeper = depth.map(|depth| depth + 1);
        let (brackets, members): (_, Vec<String>) = match &self.shape {
            Syntax::Leaf => return self.print_leaf(),
            Syntax::Variant { name, payload } => return format!("{}{}", name.text(), payload.print(depth)),
            Syntax::List { items, is_tuple } => (
                if *is_tuple { ['(', ')'] } else { ['[', ']'] },
                items.iter().map(|item| item.print(deeper)).collect(),
            ),
            Syntax::Record { entries, has_braces } => {
                let has_braces = *has_braces || !entries.iter().all(|entry| is_identifier(&entry.name()));
                let key = |name: String| if has_braces { quoted(&name) } else { name };
                let members = entries
                    .iter()
                    .map(|entry| format!("{}: {}", key(entry.name()), entry.value.print(deeper)))
                    .collect();
                (if has_braces { ['{', '}'] } else { ['(', ')'] }, members)
            }
        };
        let ([open, close], line) = (brackets, members.join(", "));
        let is_map_rows = open == '['
            && members.iter().any(|member| member.starts_with("\"#") || member.starts_with("\"."));
        match depth {
            Some(depth) if depth == 0 || line.len() > LINE_WIDTH || line.contains('\n') || is_map_rows => {
                let (outer, inner) = ("    ".repeat(depth), "    ".repeat(depth + 1));
                format!("{open}\n{inner}{},\n{outer}{close}", members.join(&format!(",\n{inner}")))
                    .replace(&format!("\n{inner},\n"), "\n")
            }
            _ => format!("{open}{line}{close}"),
        }
    }

    /// Text is quoted afresh, since `--set` takes it bare and a file may spread it over lines.
    fn print_leaf(&self) -> String {
        let text = self.span.text();
        if is_identifier(text) || self.number().is_ok() {
            text.to_owned()
        } else {
            quoted(&self.word().unwrap_or_default())
        }
    }
}
