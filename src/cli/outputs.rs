//! The files that a command writes. What can be refused is refused before the work starts, and a
//! failure after it doesn't lose the result.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::Stop;
use crate::script::Script;
use crate::store::{self, Existing};
use crate::text::Error;

/// One file, or standard output for `-`.
pub struct OutputFile<'a> {
    path: &'a Path,
    existing: Existing,
}

/// The files that a script was read from.
pub fn inputs_of(script: &Script) -> Vec<PathBuf> {
    script.source.path.iter().chain(&script.content.paths).cloned().collect()
}

impl<'a> OutputFile<'a> {
    pub fn claim(path: &'a Path, existing: Existing, inputs: &[PathBuf]) -> Result<Self, Error> {
        let output = Self { path, existing };
        if output.is_standard_output() {
            return Ok(output);
        }
        if inputs.iter().any(|input| same_file::is_same_file(input, path).unwrap_or(false)) {
            return Err(Error::new(format!(
                "{} is read by this command, and would be lost: write to another file",
                path.display()
            )));
        }
        store::check_writable(path, existing).map(|()| output)
    }

    pub fn is_standard_output(&self) -> bool {
        self.path == Path::new("-")
    }

    pub(super) fn write(&self, text: &str, out: &mut impl Write) -> Result<(), Stop> {
        if self.is_standard_output() {
            return Ok(out.write_all(text.as_bytes())?);
        }
        Ok(store::write(self.path, text, self.existing)?)
    }
}

/// The folder of `--write`. Without that option it writes nothing.
pub struct ScriptFolder<'a> {
    folder: Option<&'a Path>,
    existing: Existing,
    /// In lower case, since some file systems tell no case from another.
    taken: BTreeSet<String>,
    failure: Option<Error>,
}

/// A user's name must not lead out of the folder, hide its file, or be too long for one.
pub fn file_stem(name: &str) -> String {
    const LONGEST_BYTES: usize = 200;
    let safe = name.replace(|character: char| !character.is_alphanumeric() && !"._".contains(character), "-");
    let safe = &safe[..safe.floor_char_boundary(LONGEST_BYTES)];
    if safe.starts_with(['.', '-']) { format!("_{safe}") } else { safe.to_owned() }
}

impl<'a> ScriptFolder<'a> {
    /// `may_write` says, of a stem as [`file_stem`] spells it, whether the command might use it.
    pub fn claim(
        folder: Option<&'a Path>,
        existing: Existing,
        may_write: impl Fn(&str) -> bool,
    ) -> Result<Self, Error> {
        if let Some(folder) = folder {
            store::check_folder(folder)?;
            let mut present: Vec<PathBuf> =
                std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
            present.sort();
            for path in present.iter().filter(|path| path.extension().is_some_and(|end| end == "fight")) {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                if may_write(stem.split('~').next().unwrap_or_default()) {
                    store::check_writable(path, existing)?;
                }
            }
        }
        Ok(Self { folder, existing, taken: BTreeSet::new(), failure: None })
    }

    pub fn is_wanted(&self) -> bool {
        self.folder.is_some()
    }

    /// Writes the script if that was asked for; only then is it made. Returns where it went.
    pub fn offer(&mut self, name: &str, script: impl FnOnce() -> Result<String, Error>) -> Option<PathBuf> {
        let (folder, stem) = (self.folder.filter(|_| self.failure.is_none())?, file_stem(name));
        let numbered = (2..=self.taken.len() + 1).map(|number| format!("{stem}~{number}"));
        let stem = std::iter::once(stem.clone())
            .chain(numbered)
            .find(|stem| !self.taken.contains(&stem.to_lowercase()))?;
        self.taken.insert(stem.to_lowercase());
        let path = folder.join(format!("{stem}.fight"));
        self.failure = script().and_then(|script| store::write(&path, &script, self.existing)).err();
        self.failure.is_none().then_some(path)
    }

    /// The same for each of many, under a prefix.
    pub fn offer_all<F: FnOnce() -> Result<String, Error>>(
        &mut self,
        prefix: &str,
        scripts: impl IntoIterator<Item = (String, F)>,
    ) {
        for (name, script) in scripts {
            self.offer(&format!("{prefix}{name}"), script);
        }
    }

    /// To be asked once the result has been printed.
    pub fn finish(self) -> Result<(), Error> {
        self.failure.map_or(Ok(()), Err)
    }
}
