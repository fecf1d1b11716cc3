//! The page's empty parts, which the script fills.

use maud::html;

use crate::page::document;

macro_rules! page_files {
    ($($name:literal),*) => { [$(include_str!(concat!("page/", $name))),*] };
}

const STYLES: [&str; 2] = page_files!["hud.css", "menus.css"];
const MODULES: [&str; 28] = page_files![
    "types.js",
    "engine.js",
    "storage.js",
    "journal.js",
    "bindings.js",
    "input.js",
    "sound.js",
    "palette.js",
    "lens.js",
    "brush.js",
    "camera.js",
    "scene.js",
    "ground.js",
    "rig.js",
    "body.js",
    "arms.js",
    "magic.js",
    "prompts.js",
    "cues.js",
    "effects.js",
    "stage.js",
    "hud.js",
    "fight.js",
    "widgets.js",
    "dialogs.js",
    "menus.js",
    "game.js",
    "main.js"
];

/// The script takes this away, so a browser that can't run the script leaves it standing.
const NEEDS: &str = "This game needs a browser from 2023 or later, with JavaScript and WebAssembly on.";

pub fn page(name: &str, engine: &str, games: &str) -> String {
    let body = html! {
        canvas #stage role="img" aria-label="The fight" {}
        div #hud hidden {
            div #status { p #clock {} p #goals {} }
            div #foe {}
            button #pause type="button" tabindex="-1" {}
            div #lesson {}
            p #advice role="status" {}
            div #seats {}
            div #compass {}
            p #offers {}
        }
        main #menu { p #needs { (NEEDS) } }
        p #notice role="alert" {}
        script #engine type="application/gzip" { (engine) }
        script #games type="application/gzip" { (games) }
    };
    document(name, &STYLES, &MODULES, &body)
}
