//! No text may panic the reading of a RON layer, or the merging and checking that follow.
#![no_main]

use indes::{Fight, Options};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Fight::open("duel", &Options::new().tuning_text(text)) {
        Ok(mut fight) => _ = fight.step(),
        Err(error) => assert!(!error.to_string().contains('\u{1b}')),
    }
});
