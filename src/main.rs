//! The `indes` program.

fn main() -> std::process::ExitCode {
    indes::main()
}
