//! What the program's two kinds of web page share: one file each, that makes no request.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::text::Error;

const SHARED_MODULES: [&str; 2] = [include_str!("dom.js"), include_str!("vectors.js")];

/// The browser itself then refuses any request.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; img-src data:";

/// The modules as one. They then share a scope, and need no imports.
fn script(modules: &[&str]) -> String {
    let mut is_importing = false;
    let is_kept = |line: &&str| {
        let is_import = is_importing || line.starts_with("import ");
        is_importing = is_import && !line.ends_with(';');
        !is_import && *line != "export {};"
    };
    let kept = SHARED_MODULES.iter().chain(modules).flat_map(|module| module.lines()).filter(is_kept);
    kept.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}

/// Each of the `modules` imports only from those before it.
pub fn document(title: &str, styles: &[&str], modules: &[&str], body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="generator" content={ "indes " (env!("CARGO_PKG_VERSION")) };
                link rel="icon" href="data:,";
                title { (title) " · indes" }
                style { (PreEscaped(styles.concat())) }
            }
            body {
                (body)
                script type="module" { (PreEscaped(script(modules))) }
            }
        }
    };
    page.into_string()
}

/// Gzipped and in base 64, in which nothing can be taken for markup. `unpack` in `dom.js` undoes it.
pub fn pack(bytes: &[u8], level: Compression) -> Result<String, Error> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    let zipped = encoder.write_all(bytes).and_then(|()| encoder.finish());
    zipped
        .map(|bytes| BASE64_STANDARD.encode(bytes))
        .map_err(|error| Error::new(format!("can't pack the page: {error}")))
}
