//! `arenas/`, `keys/` and `tuning/` are compiled in, so a change to any must rebuild the crate.

fn main() {
    println!("cargo::rerun-if-changed=arenas");
    println!("cargo::rerun-if-changed=keys");
    println!("cargo::rerun-if-changed=tuning");
}
