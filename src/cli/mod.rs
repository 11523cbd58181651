//! The command line: the only place that prints.

mod arguments;
mod check;
mod explore;
mod flags;
mod grade;
mod help;
mod init;
mod inspect;
mod language;
mod list;
mod output;
mod predict;
mod progress;
mod report;
mod rules;
mod run;
mod splits;
mod study;
mod train;

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;

use self::arguments::{Arguments, Command};
use crate::error::Result;
use crate::memory;
use crate::system::signals;
use crate::words::{Message, message};

/// How a command that could do its work ended.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Success,
    ModelFailed,
}

/// Runs the `hebblab` command with this process's arguments.
pub fn main() -> ExitCode {
    if let Err(fault) = install_panic_hook() {
        output::warn_of(Message::verbatim(fault));
    }
    signals::survive_file_size_limit();
    match Arguments::read().and_then(|arguments| progress::shown(|| dispatch(arguments))) {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::ModelFailed) => ExitCode::from(1),
        Err(error) => {
            output::complain(&error);
            ExitCode::from(2)
        }
    }
}

fn dispatch(arguments: Arguments) -> Result<Outcome> {
    let printed = |text: &str| output::print(text).map(|()| Outcome::Success);
    exit_when_memory_runs_out();
    if arguments.command.is_some() {
        signals::allow_postponing();
    }
    match arguments.command {
        None => explore::execute(arguments.explore),
        Some(Command::Run(options)) => run::execute(options),
        Some(Command::Check(options)) => printed(&check::describe(options)?),
        Some(Command::Inspect(options)) => printed(&inspect::describe(options)?),
        Some(Command::Init(options)) => printed(&init::write(options)?),
        Some(Command::Grade(options)) => printed(&grade::table(options)?),
        Some(Command::List) => printed(&list::describe()),
        Some(Command::Rules(options)) => printed(&rules::describe(options)?),
        Some(Command::Splits(options)) => splits::print(options).map(|()| Outcome::Success),
        Some(Command::Train(options)) => train::execute(options),
        Some(Command::Predict(options)) => printed(&predict::answer(options)?),
        Some(Command::Report(options)) => report::execute(options),
        Some(Command::Schema) => printed(&crate::config::schema()),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "hebblab", &mut script);
            printed(&String::from_utf8_lossy(&script))
        }
    }
}

/// The message is worded beforehand, since that takes memory.
fn exit_when_memory_runs_out() {
    let line = format!("{}\n", message!("error", what = memory::exhaustion()));
    memory::when_exhausted(move || {
        crate::tui::restore_terminal();
        drop(std::io::stderr().write_all(line.as_bytes()));
        std::process::exit(2);
    });
}

/// A worker's panic becomes a row of the results. Any other restores the terminal first.
fn install_panic_hook() -> color_eyre::Result<()> {
    let (report, errors) = color_eyre::config::HookBuilder::default().into_hooks();
    errors.install()?;
    let report = report.into_panic_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !std::thread::current()
            .name()
            .is_some_and(|name| name.starts_with(crate::engine::WORKER_NAME))
            && !crate::data::format::is_decoding()
        {
            crate::tui::restore_terminal();
            report(panic);
        }
    }));
    Ok(())
}
