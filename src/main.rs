fn main() -> std::process::ExitCode {
    fracas::run(std::env::args_os()).into()
}
