//! `hebblab check`.

use super::flags::ExperimentFlags;
use super::output;
use crate::config::{Experiment, ModelPlan, Search, translated};
use crate::engine::MemoryNeeds;
use crate::error::Result;
use crate::memory;
use crate::report::{learning, table, text_formats};
use crate::text;
use crate::words::{counted, message};

#[derive(clap::Args)]
pub struct Options {
    /// An experiment file, a data file, or a name from `hebblab list`
    experiment: String,
    #[command(flatten)]
    flags: ExperimentFlags,
}

/// What one core of a recent processor does in the kernels.
const MULTIPLY_ADDS_PER_SECOND: f64 = 2.5e10;

/// One fit on one core, to one digit: every candidate's training, and then scoring all rows.
fn rough_seconds(experiment: &Experiment, model: &ModelPlan) -> f64 {
    let rows = model.train_rows.unwrap_or(experiment.train_rows);
    let outlines = || {
        model
            .methods()
            .into_iter()
            .map(|method| method.outline(&model.problem, rows))
    };
    let trainings = match &model.search {
        Some(Search::Evolve(search)) => search.generations * search.survivors,
        Some(Search::Ranges(space)) => space.trials.div_ceil(space.examples.len()),
        _ => 1,
    };
    let training = outlines().map(|outline| outline.training_work).sum::<f64>() * trainings as f64;
    let answering = outlines()
        .map(|outline| outline.cost.work_per_row)
        .max()
        .unwrap_or(0);
    let seconds = ((training + answering as f64 * experiment.data.rows() as f64)
        / MULTIPLY_ADDS_PER_SECOND)
        .max(0.01);
    let unit = 10f64.powf(seconds.log10().floor());
    (seconds / unit).round() * unit
}

pub fn describe(options: Options) -> Result<String> {
    let draft = options.flags.open(&options.experiment)?;
    if let Some(study) = crate::config::Study::of(&draft)? {
        return super::study::check(&study);
    }
    let experiment = draft.clone().validate()?;
    if let Some(homework) = crate::config::Homework::of(&draft)? {
        super::grade::check_goals(&homework, &experiment)?;
    }
    output::warn(&experiment.notices);
    let mut rows = vec![
        table::headings([
            "heading-model",
            "check-method",
            "check-shape",
            "heading-parameters",
            "check-memory",
            "check-time",
        ])
        .to_vec(),
    ];
    for model in &experiment.models {
        let outline = model.method.outline(
            &model.problem,
            model.train_rows.unwrap_or(experiment.train_rows),
        );

        let needs = MemoryNeeds::of(&experiment, model);
        if let Err(shortage) = memory::check(needs.least()) {
            output::warn_of(shortage.within(&model.name).message);
        }
        let shape = match &model.search {
            None if model.is_outside() => message!("shape-outside"),
            None => outline.shape,
            Some(Search::Tune(all)) => message!(
                "best-of-candidates",
                count = all.len(),
                shape = outline.shape
            ),
            Some(Search::Ranges(space)) => message!(
                "search-of-ranges",
                trials = space.trials,
                shape = outline.shape
            ),
            Some(Search::Evolve(search)) => message!(
                "shape-evolve",
                generations = search.generations,
                shape = outline.shape
            ),
        };
        let sizes = [
            text::count(outline.cost.parameters),
            text::bytes(needs.most()),
        ]
        .map(|size| match outline.grows {
            true => message!("check-up-to", size).to_string(),
            false => size,
        });
        let time = rough_seconds(&experiment, model);
        rows.push(
            [
                vec![model.name.clone(), model.key.to_string(), shape.to_string()],
                sizes.to_vec(),
                vec![text::duration(time)],
            ]
            .concat(),
        );
    }
    let labels = (experiment.models.iter().filter(|model| !model.is_outside()))
        .map(|model| (model.name.as_str(), model.learning(experiment.train_rows)));
    let (models, splits) = (experiment.models.len(), experiment.splits());
    let facts = [
        message!("check-valid", name = translated(&experiment.name)),
        message!(
            "check-data",
            data = experiment.data.summary().headline(),
            target = experiment.data.target_name()
        ),
        message!(
            "check-fits",
            models = counted("models", models),
            splits = counted("splits", splits),
            scheme = experiment.scheme_name(),
            fits = counted("fits", models * splits)
        ),
        message!("kernel-in-use", name = crate::model::kernel_name()),
    ];
    Ok(format!(
        "{}\n\n{}{}",
        facts
            .map(|fact| text::printable(&fact.to_string()))
            .join("\n"),
        table::align(&rows, 3),
        text_formats::paragraph([message!("needs-title").into()])
            + &table::align(&learning::table(labels), 1)
    ))
}
