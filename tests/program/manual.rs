//! Every snippet in the manual is loaded, and every command whose output it shows is run.

use crate::harness::{Folder, assert_has, repo};

fn pages() -> Vec<String> {
    let docs = std::fs::read_dir(repo("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "md"));
    docs.chain([repo("README.md").into()]).map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

/// Each fenced block's info string and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// A block marked `ron NAME` or `fight NAME` is saved under that name for the page's later blocks.
/// A layer that needs others beneath it is marked `ron NAME on OTHER...`.
#[test]
fn every_snippet_loads_and_every_output_is_real() {
    let mut checked = 0;
    for page in pages() {
        let folder = Folder::new();
        for (info, text) in blocks(&page) {
            let (language, name) = info
                .split_once(' ')
                .map_or((info, format!("snippet.{info}")), |(language, name)| (language, name.into()));
            match language {
                "ron" => match name.split_once(" on ") {
                    Some((name, beneath)) => {
                        let layers =
                            beneath.split(' ').chain([name]).map(|layer| format!("tuning {layer}\n"));
                        folder.write(name, text).pipe(&layers.collect::<String>(), &["check", "-"]).with(0);
                    }
                    None => _ = folder.write(&name, text).run(&["check", &name]).with(0),
                },
                "fight" => _ = folder.write(&name, text).run(&["test", &name]).with(0),
                "console" => {
                    let (command, shown) = text.strip_prefix("$ indes ").unwrap().split_once('\n').unwrap();
                    let output = folder.run(&command.split(' ').collect::<Vec<_>>());
                    assert_has(
                        &(output.out + &output.err),
                        &shown.lines().filter(|&line| line != "...").collect::<Vec<_>>(),
                    );
                }
                "sh" | "text" | "toml" => continue,
                other => panic!("a `{other}` block is not checked"),
            }
            checked += 1;
        }
    }
    assert!(checked >= 12, "only {checked} snippets");
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        for target in page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|target| !target.starts_with("http"))
        {
            assert!(
                [repo(target), repo(&format!("docs/{target}"))]
                    .iter()
                    .any(|path| std::path::Path::new(path).exists()),
                "{target}"
            );
        }
    }
}

#[test]
fn every_event_has_a_row_that_names_its_fields() {
    let [source, page] =
        ["src/fight/event.rs", "docs/events.md"].map(|path| std::fs::read_to_string(repo(path)).unwrap());
    let declared = source.split_once("happenings! {\n").unwrap().1.split_once("\n}").unwrap().0;
    let events: Vec<_> =
        declared.split('}').filter_map(|event| event.split_once('"')?.1.split_once("\" {")).collect();
    assert!(events.len() > 40);
    for (name, fields) in events {
        let row = page.lines().find(|line| line.starts_with(&format!("| `{name}` |"))).expect(name);
        // A hit's fields have a table of their own.
        let text = if name == "hit" { &page } else { row };
        for (field, _) in fields.split(',').filter_map(|field| field.trim().split_once(':')) {
            assert_has(text, &[&format!("`{}`", field.trim_start_matches("r#"))]);
        }
    }
}
