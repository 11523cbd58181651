fn main() -> std::process::ExitCode {
    hebblab::main()
}
