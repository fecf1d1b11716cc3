//! The text of a file, and places in it.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Error;
use crate::basics::printable;

pub const MAX_FILE_BYTES: u64 = 32 * 1024 * 1024;

#[derive(Debug)]
pub struct Source {
    /// What errors call it.
    pub name: String,
    pub path: Option<PathBuf>,
    pub text: String,
    pub is_shipped: bool,
}

impl Source {
    pub fn new(name: &str, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: printable(name), path: None, text: text.into(), is_shipped: false })
    }

    /// Text that no user wrote.
    pub fn built_in(text: &str) -> Arc<Self> {
        Arc::new(Self { name: "<shipped>".into(), path: None, text: text.into(), is_shipped: true })
    }

    pub fn read(path: &Path) -> Result<Arc<Self>, Error> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Error::new(format!("can't read {name}: {error}")))?;
        let text = read_text(&name, file)?;
        Ok(Arc::new(Self { name: printable(&name), path: Some(path.to_owned()), text, is_shipped: false }))
    }

    pub fn from_reader(name: &str, reader: impl Read) -> Result<Arc<Self>, Error> {
        Ok(Self::new(name, read_text(name, reader)?))
    }

    /// The folder that paths inside this file are relative to.
    pub fn folder(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    pub fn whole(self: &Arc<Self>) -> Span {
        Span { source: Arc::clone(self), range: 0..self.text.len() }
    }
}

fn read_text(name: &str, reader: impl Read) -> Result<String, Error> {
    let mut bytes = Vec::new();
    reader
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Error::new(format!("can't read {name}: {error}")))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::new(format!("{name} is too large: the limit is 32 MiB a file")));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    match text
        .find(|character| character == '\0' || (is_malformed && character == char::REPLACEMENT_CHARACTER))
    {
        Some(at) => Err(Source::new(name, text)
            .whole()
            .at(at)
            .error("this is not UTF-8 text: save the file as UTF-8")),
        // Lines that end in a bare CR would make one long RON comment.
        None if !text.contains('\n') => Ok(text.replace('\r', "\n")),
        None => Ok(text.into_owned()),
    }
}

/// An edited text, with the encoding and line ends of the bytes that it was read from.
pub fn encoded_like(old: &[u8], text: &str) -> Vec<u8> {
    let (old_text, encoding, _) = encoding_rs::UTF_8.decode(old);
    let text = if old_text.contains('\r') && !old_text.contains('\n') {
        text.replace('\n', "\r")
    } else {
        text.to_owned()
    };
    let text = if encoding_rs::Encoding::for_bom(old).is_some() { format!("\u{feff}{text}") } else { text };
    // The library decodes UTF-16, and doesn't encode it.
    match encoding {
        _ if encoding == encoding_rs::UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == encoding_rs::UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

#[derive(Clone, Debug)]
pub struct Span {
    pub source: Arc<Source>,
    /// In bytes.
    pub range: Range<usize>,
}

impl Span {
    pub fn text(&self) -> &str {
        self.source.text.get(self.range.clone()).unwrap_or_default()
    }

    /// The span of `part`, which is a slice of the source's text.
    pub fn of(&self, part: &str) -> Self {
        let start = part.as_ptr().addr().saturating_sub(self.source.text.as_ptr().addr());
        Self { source: Arc::clone(&self.source), range: start..start + part.len() }
    }

    /// The character at a byte offset into this span.
    pub fn at(&self, offset: usize) -> Self {
        let start = self.source.text.floor_char_boundary(self.range.start + offset);
        Self {
            source: Arc::clone(&self.source),
            range: start..self.source.text.ceil_char_boundary(start + 1),
        }
    }

    /// From the start of this span to the end of a later one.
    pub fn to(&self, last: &Self) -> Self {
        Self { source: Arc::clone(&self.source), range: self.range.start..last.range.end }
    }

    pub fn before(&self) -> &str {
        self.source.text.get(..self.range.start).unwrap_or_default()
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.before().matches('\n').count() + 1
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message).or_at(self)
    }
}
