//! Writing files: atomically, and never over one that is there unless asked.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::text::{Error, MAX_FILE_BYTES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

fn try_write(path: &Path, text: &str, existing: Existing) -> io::Result<()> {
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other("it would be over the limit of 32 MiB a file"));
    }
    // A pipe or a device can't be swapped for a new one, as a file can.
    if existing == Existing::Replace && path.metadata().is_ok_and(|old| !old.is_file()) {
        return std::fs::write(path, text);
    }
    // Writing through a link keeps the link.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // An ordinary file, and not the private one that a temporary would be.
    let mut file: NamedTempFile =
        tempfile::Builder::new().make_in(folder, |temporary| std::fs::File::create_new(temporary))?;
    file.write_all(text.as_bytes())?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    match existing {
        Existing::Keep => file.persist_noclobber(path)?,
        Existing::Replace => file.persist(path)?,
    };
    Ok(())
}

fn failure(path: &Path, error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::AlreadyExists if path.exists() => {
            Error::new(format!("{} already exists; pass --force to replace it", path.display()))
        }
        _ => Error::new(format!("can't write {}: {error}", path.display())),
    }
}

/// Fails unless files can be made in a folder, or the folder itself can. Only trying tells.
pub fn check_folder(folder: &Path) -> Result<(), Error> {
    let nearest = folder.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
    tempfile::Builder::new().tempfile_in(nearest).map(drop).map_err(|error| {
        let cause = if nearest.is_dir() { error.kind() } else { io::ErrorKind::NotADirectory };
        Error::new(format!("can't write in {}: {cause}", folder.display()))
    })
}

/// Fails as [`write`] would, before any work is done.
pub fn check_writable(path: &Path, existing: Existing) -> Result<(), Error> {
    match path.metadata() {
        Ok(old) if old.is_dir() => Err(failure(path, &io::ErrorKind::IsADirectory.into())),
        Ok(_) if existing == Existing::Keep => Err(failure(path, &io::ErrorKind::AlreadyExists.into())),
        Ok(old) if !old.is_file() => Ok(()),
        _ => check_folder(
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")),
        ),
    }
}

pub fn write(path: &Path, text: &str, existing: Existing) -> Result<(), Error> {
    try_write(path, text, existing).map_err(|error| failure(path, &error))
}

/// Writes `STEM-N.fight` with the first free number, and returns its path.
pub fn write_new(folder: &Path, stem: &str, text: &str) -> Result<PathBuf, Error> {
    let stem: String = stem
        .chars()
        .map(|character| if character.is_alphanumeric() { character.to_ascii_lowercase() } else { '-' })
        .take(48)
        .collect();
    let mut paths = (1..=u32::MAX).map(|number| folder.join(format!("{stem}-{number}.fight")));
    let path = paths
        .find(|path| path.symlink_metadata().is_err())
        .ok_or_else(|| Error::new("there is no free file name"))?;
    write(&path, text, Existing::Keep).map(|()| path)
}
