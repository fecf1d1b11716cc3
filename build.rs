//! Fingerprints the source and the shipped data. Two builds with one fingerprint play the same fights,
//! so a guest, a page's engine and a playtest can each be matched to the program.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

const FOLDERS: [&str; 4] = ["src", "arenas", "keys", "tuning"];
/// Whatever else lies there, an editor left it.
const KINDS: [&str; 2] = ["rs", "ron"];

fn files_in(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(Vec::from_iter(
            path.extension().filter(|&end| KINDS.iter().any(|kind| end == *kind)).map(|_| path.to_owned()),
        ));
    }
    let each = path.read_dir()?.map(|entry| files_in(&entry?.path()));
    Ok(each.collect::<std::io::Result<Vec<_>>>()?.concat())
}

fn main() -> std::io::Result<()> {
    let mut hash = Xxh3::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        let mut files = files_in(Path::new(folder))?;
        files.sort();
        for file in files {
            let mut bytes = std::fs::read(file)?;
            bytes.retain(|&byte| byte != b'\r');
            hash.update(&bytes);
        }
    }
    println!("cargo::rustc-env=INDES_SOURCE={:08x}", hash.digest() >> 32);
    Ok(())
}
