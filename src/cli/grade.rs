//! `hebblab grade`, and the part of `check` that tries a lesson's goals.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::config::{Draft, Experiment, Goal, Homework};
use crate::error::{Error, Result, fail};
use crate::report::csv::Csv;
use crate::report::goal::Standing;
use crate::words::{Language, Message, joined, message};

const POLL: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
pub struct Options {
    /// The original lesson: a file, or a name from `hebblab list`
    lesson: String,
    /// The students' experiment files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Give up on a file after this many seconds
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..))]
    seconds: u64,
    /// Grade one file in this process, and print the result as JSON
    #[arg(long, hide = true)]
    alone: bool,
}

#[derive(Serialize, Deserialize)]
struct Grade {
    status: String,
    /// For each goal, whether it is met and the score.
    goals: Vec<(bool, Option<f64>)>,
    note: String,
}

impl Grade {
    fn failed(status: &str, note: Message) -> Self {
        Self {
            status: status.to_string(),
            goals: Vec::new(),
            note: note.to_string(),
        }
    }
}

/// Trains the goal's model. The error is why it could not finish.
fn standing(goal: &Goal, experiment: Experiment) -> Result<Standing> {
    let experiment = std::sync::Arc::new(experiment);
    let run = crate::report::Run::of_all_fits(&experiment)?;
    goal.standing(&run, &experiment).ok_or_else(|| {
        let cause = run.models().find_map(|model| run.failure_message(model));
        Error::new(cause.unwrap_or_else(|| message!("goal-no-score")))
    })
}

fn grade(homework: &Homework, path: &Path) -> Result<Grade> {
    let answer = Draft {
        path: Some(path.to_path_buf()),
        ..Draft::from_text(&Draft::read(path)?, &path.display().to_string())
    };
    let (mut goals, mut notes) = (Vec::new(), Vec::new());
    for (step, goal) in homework.goals() {
        match standing(goal, homework.answered(step, goal, &answer)?) {
            Ok(standing) => goals.push((standing.is_met, Some(standing.score))),
            Err(error) => {
                goals.push((false, None));
                notes.push(error.message);
            }
        }
    }
    // A file may have been saved at any step.
    let locks = (0..homework.lesson.steps.len()).map(|step| homework.broken_lock(step, &answer));
    let key = locks
        .collect::<Option<Vec<_>>>()
        .and_then(|mut keys| keys.pop());
    notes.extend(key.map(|key| message!("lock-ignored", key)));
    let has_passed = goals.iter().all(|&(is_met, _)| is_met);
    Ok(Grade {
        status: if has_passed { "passed" } else { "missed" }.to_string(),
        goals,
        note: joined(notes, "; ").to_string(),
    })
}

/// A process of its own can be stopped, and can run out of memory, without harm to the other files.
fn grade_apart(options: &Options, path: &Path) -> std::io::Result<Grade> {
    let mut output = tempfile::tempfile()?;
    let mut child = Command::new(std::env::current_exe()?)
        .args([
            "grade",
            "--alone",
            "--lang",
            Language::current().tag(),
            "--",
            &options.lesson,
        ])
        .arg(path)
        .stdin(Stdio::null())
        .stdout(output.try_clone()?)
        .stderr(Stdio::null())
        .spawn()?;
    let began = Instant::now();
    while child.try_wait()?.is_none() {
        if began.elapsed().as_secs() >= options.seconds {
            child.kill().and(child.wait())?;
            let seconds = options.seconds.to_string();
            return Ok(Grade::failed("timeout", message!("grade-timeout", seconds)));
        }
        std::thread::sleep(POLL);
    }
    let mut text = String::new();
    std::io::Seek::rewind(&mut output)?;
    output.read_to_string(&mut text)?;
    Ok(serde_json::from_str(&text)
        .unwrap_or_else(|_| Grade::failed("error", message!("grade-stopped"))))
}

pub fn table(options: Options) -> Result<String> {
    let draft = Draft::open(&options.lesson, &[])?;
    let homework = Homework::required(&draft)?;
    if options.alone {
        let grade = grade(&homework, &options.files[0]);
        let grade = grade.unwrap_or_else(|error| Grade::failed("error", Message::verbatim(error)));
        return Ok(serde_json::json!(grade).to_string());
    }
    // A fault of the lesson itself must not be blamed on every student.
    draft.validate()?;
    let count = homework.goals().count();
    if count == 0 {
        fail!("has-no-goals", label = options.lesson);
    }
    let each =
        (1..=count).flat_map(|goal| [format!("goal_{goal}_met"), format!("goal_{goal}_score")]);
    let first = ["file", "status", "goals_met", "goals"].map(String::from);
    let mut csv = Csv::new(first.into_iter().chain(each).chain(["note".to_string()]));
    for path in &options.files {
        let mut grade = grade_apart(&options, path).map_err(Error::from_cause)?;
        grade.goals.resize(count, (false, None));
        let met = grade.goals.iter().filter(|(is_met, _)| *is_met).count();
        let each = grade.goals.iter().flat_map(|(is_met, score)| {
            [
                is_met.to_string(),
                score.map_or(String::new(), |own| own.to_string()),
            ]
        });
        let first = [
            path.display().to_string(),
            grade.status,
            met.to_string(),
            count.to_string(),
        ];
        csv.row(first.into_iter().chain(each).chain([grade.note]));
    }
    Ok(csv.finish())
}

/// Refuses a goal that no score can meet, and trains each solution to see that it meets its goal.
pub fn check_goals(homework: &Homework, experiment: &Experiment) -> Result<()> {
    for (step, goal) in homework.goals() {
        let check = || {
            goal.check_bound(experiment.ranking)?;
            if homework.lesson.steps[step].solution.is_empty() {
                return Ok(());
            }
            let standing = standing(goal, homework.solved(step, goal)?)?;
            if !standing.is_met {
                let (score, units) = (standing.score.to_string(), standing.hidden_units);
                fail!("solution-misses", score, units);
            }
            Ok(())
        };
        check().map_err(|error: Error| {
            error.within(message!("lesson-step-number", number = step + 1))
        })?;
    }
    Ok(())
}
