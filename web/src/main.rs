//! The engine for a page: two functions and a buffer, and no imports.
//!
//! The page asks for a `buffer`, writes a JSON request into it, and calls `answer`. That returns
//! the answer's length, and `buffer` then says where it lies.
#![cfg_attr(target_arch = "wasm32", no_main)]

use std::cell::RefCell;

use indes::Engine;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Gives the buffer this length, and returns where it starts.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|bytes| {
        bytes.resize(length, 0);
        bytes.as_mut_ptr()
    })
}

/// Replaces the request in the buffer with its answer, and returns that one's length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    BUFFER.with_borrow_mut(|bytes| {
        *bytes = ENGINE.with_borrow_mut(|engine| engine.answer(bytes));
        bytes.len()
    })
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    eprintln!("this is for a browser: build it with --target wasm32-unknown-unknown");
    std::process::ExitCode::FAILURE
}
