//! The `mazewright` command.

fn main() -> std::process::ExitCode {
    mazewright::cli::main()
}
