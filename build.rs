//! `arenas/` and `tuning/` are compiled in, so a change to either must rebuild the crate.

fn main() {
    println!("cargo::rerun-if-changed=arenas");
    println!("cargo::rerun-if-changed=tuning");
}
