//! No text may panic the script parser, the RON inside it, or the showing of an error.
#![no_main]

use indes::{Options, Script};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = Script::parse(text, &Options::new()) {
        assert!(!error.to_string().contains('\u{1b}'));
    }
});
