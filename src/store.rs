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

/// A file's new bytes, ready beside it.
struct Staged {
    file: NamedTempFile,
    path: PathBuf,
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<Staged> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other("it would be over the limit of 32 MiB a file"));
    }
    // Writing through a link keeps the link.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // An ordinary file, and not the private one that a temporary would be.
    let mut file: NamedTempFile =
        tempfile::Builder::new().make_in(folder, |temporary| std::fs::File::create_new(temporary))?;
    file.write_all(bytes)?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(Staged { file, path })
}

fn try_write(path: &Path, bytes: &[u8], existing: Existing) -> io::Result<()> {
    // A pipe or a device can't be swapped for a new one, as a file can.
    if existing == Existing::Replace && path.metadata().is_ok_and(|old| !old.is_file()) {
        return std::fs::write(path, bytes);
    }
    let Staged { file, path } = stage(path, bytes)?;
    match existing {
        Existing::Keep => file.persist_noclobber(path)?,
        Existing::Replace => file.persist(path)?,
    };
    Ok(())
}

/// Writes every file or none. One that is read-only is respected, though its folder would allow the swap.
pub fn replace_all(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Error> {
    let staged = files.iter().map(|(path, bytes)| match path.metadata() {
        Ok(old) if old.permissions().readonly() => Err(failure(path, &io::Error::other("it is read-only"))),
        _ => stage(path, bytes).map_err(|error| failure(path, &error)),
    });
    let mut replaced: Vec<(PathBuf, Option<Vec<u8>>)> = Vec::new();
    for Staged { file, path } in staged.collect::<Result<Vec<_>, _>>()? {
        let old = std::fs::read(&path).ok();
        if let Err(error) = file.persist(&path) {
            for (path, old) in replaced {
                _ = old.map_or_else(
                    || std::fs::remove_file(&path),
                    |old| try_write(&path, &old, Existing::Replace),
                );
            }
            return Err(failure(&path, &error.error));
        }
        replaced.push((path, old));
    }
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
    try_write(path, text.as_bytes(), existing).map_err(|error| failure(path, &error))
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
