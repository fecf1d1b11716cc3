//! No bytes may panic a host who reads them from a guest, or a guest who reads them from a host.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    indes::shake_hands(bytes);
});
