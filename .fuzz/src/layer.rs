//! No text may panic the reading of a RON layer, and any that is accepted must run bounded and replay.
#![no_main]

use indes::{Fight, Options};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Both fighters start with moves, meters and triggers for the text to change.
    let options = Options::new().tuning_text(text);
    let mut fight = match Fight::parse(include_str!("../../tests/scripts/verbs/dojo.ron"), &options) {
        Ok(fight) => fight,
        Err(error) => return assert!(!error.to_string().contains('\u{1b}')),
    };
    _ = fight.order("hero brain on");
    let mut copy = fight.clone();
    for _ in 0..120 {
        assert_eq!(fight.step(), copy.step());
        for fighter in fight.frame().fighters {
            assert!(fighter.x.is_finite() && fighter.y.is_finite() && fighter.health.is_finite());
            assert!(fighter.meters.iter().all(|meter| (0.0..=meter.max).contains(&meter.value)));
        }
    }
});
