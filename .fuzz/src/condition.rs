//! No condition or step may panic the reading of a rule, or the brain that follows it.
#![no_main]

use indes::{Fight, Options};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (when, then) = text.split_once('\n').unwrap_or((text, "strike"));
    let layer = format!(
        "(brains: {{duelist: (reaction_s: 0, rules: [(name: r, when: {when:?}, then: [{then:?}])])}})"
    );
    match Fight::open("duel", &Options::new().tuning_text(layer)) {
        Ok(mut fight) => (0..12).for_each(|_| _ = fight.step()),
        Err(error) => assert!(!error.to_string().contains('\u{1b}')),
    }
});
