//! No bytes may panic the reader of a `.playtest`, or the replay of what it holds.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    indes::read_playtest(bytes);
});
