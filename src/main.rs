#[global_allocator]
static ALLOCATOR: hebblab::Allocator = hebblab::Allocator;

fn main() -> std::process::ExitCode {
    hebblab::main()
}
