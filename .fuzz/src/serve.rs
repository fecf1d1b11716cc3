//! No bytes may panic `indes serve`, draw an answer that is not JSON, or spoil the next request.
#![no_main]

use std::io::Read;

use indes::Options;

const BEFORE: &[u8] = b"{\"op\": \"open\"}\n{\"op\": \"save\"}\n";
const AFTER: &[u8] = b"\n{\"op\": \"step\"}\n";

libfuzzer_sys::fuzz_target!(|requests: &[u8]| {
    let mut output = Vec::new();
    indes::converse(BEFORE.chain(requests).chain(AFTER), &mut output, Options::new()).unwrap();
    let answers = serde_json::Deserializer::from_slice(&output).into_iter::<serde_json::Value>();
    assert_eq!(answers.map(Result::unwrap).last().unwrap()["ok"], true);
});
