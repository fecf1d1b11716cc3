//! Each module uses only those that `src/lib.rs` lists before it.

use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flatten().flat_map(|entry| sources(&entry.path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|end| end == "rs").then(|| path.to_owned())),
    }
}

/// The later modules that a text names.
fn upward<'a>(text: &str, later: &[&'a str]) -> Vec<&'a str> {
    later.iter().copied().filter(|module| text.contains(&format!("crate::{module}::"))).collect()
}

#[test]
fn no_module_uses_one_that_comes_after_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let listing = std::fs::read_to_string(root.join("lib.rs")).unwrap();
    let order: Vec<&str> = listing
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    assert_eq!(upward("use crate::cli::main;", &order), ["cli"]);
    for (index, module) in order.iter().enumerate() {
        let (folder, file) = (root.join(module), root.join(module).with_extension("rs"));
        for path in sources(if folder.is_dir() { &folder } else { &file }) {
            let text = std::fs::read_to_string(&path).unwrap();
            assert_eq!(upward(&text, &order[index + 1..]), [""; 0], "{}", path.display());
        }
    }
}
