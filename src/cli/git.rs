//! Asks `git` for a game's files as they were.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use crate::store;
use crate::text::Error;

/// Runs in this folder.
pub(super) struct Git<'a>(pub &'a Path);

impl Git<'_> {
    fn ask(&self, arguments: &[&str]) -> Result<Vec<u8>, Error> {
        let output = Command::new("git").current_dir(Path::new(".").join(self.0)).args(arguments).output();
        let output = output.map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::new("this needs `git`, which is not installed, or not on the PATH"),
            _ => Error::new(format!("can't run `git`: {error}")),
        })?;
        if !output.status.success() {
            return Err(Error::new(format!("git says: {}", String::from_utf8_lossy(&output.stderr).trim())));
        }
        Ok(output.stdout)
    }

    fn check_repository(&self) -> Result<(), Error> {
        self.ask(&["--version"])?;
        self.ask(&["rev-parse", "--show-toplevel"]).map(drop).map_err(|error| {
            let advice =
                "there is no git repository here to compare with: run `git init`, and commit the game";
            Error::new(format!("{advice} ({})", error.message()))
        })
    }

    /// Makes a repository with the files added, unless the folder is in one already.
    pub fn start(&self) -> Result<(), Error> {
        if self.check_repository().is_err() {
            self.ask(&["init", "--quiet"])?;
            self.ask(&["add", "."])?;
        }
        Ok(())
    }

    /// The commit's hash. Before the first commit, `HEAD` is the index, which has no name.
    fn resolve(&self, revision: &str) -> Result<String, Error> {
        match self.ask(&[
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            &format!("{revision}^{{commit}}"),
        ]) {
            Ok(hash) => Ok(String::from_utf8_lossy(&hash).trim().to_owned()),
            Err(_) if revision == "HEAD" => Ok(String::new()),
            Err(_) => {
                Err(Error::new(format!("git knows no revision `{revision}`: `git log --oneline` lists them")))
            }
        }
    }

    /// Copies the folder's data files, as they were at a revision, into another folder.
    pub fn copy_out(&self, revision: &str, into: &Path) -> Result<(), Error> {
        self.check_repository()?;
        let commit = self.resolve(revision)?;
        let list = if commit.is_empty() {
            &["ls-files", "-z"][..]
        } else {
            &["ls-tree", "-r", "-z", "--name-only", &commit]
        };
        let (names, mut files) = (self.ask(list)?, Vec::new());
        for name in String::from_utf8_lossy(&names).split('\0') {
            let is_inside =
                Path::new(name).components().all(|part| matches!(part, std::path::Component::Normal(_)));
            if is_inside && [".ron", ".csv"].iter().any(|ending| name.to_lowercase().ends_with(ending)) {
                files
                    .push((into.join(name), self.ask(&["cat-file", "blob", &format!("{commit}:./{name}")])?));
            }
        }
        store::replace_all(&files)
    }
}
