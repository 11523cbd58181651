//! The ways in which a table of results can mislead.

use super::{Run, Summary};
use crate::notice::{Code, Notice};
use crate::score::Metric;
use crate::text;
use crate::words::{Message, counted, message, names};

const LOW_COVERAGE: f64 = 0.9;
/// A baseline below this share of chance is an artefact of the splits.
const FAR_BELOW: f64 = 0.8;
const SPECIFICITY_TOLERANCE: f64 = 0.02;
const ROUNDING: f64 = 1e-9;

pub fn about_results(run: &Run) -> Vec<Notice> {
    let mut notices = Vec::from_iter(baseline_below_chance(run));
    notices.extend(no_better_than_guessing(run));
    notices.extend(no_better_than_last_label(run));
    notices.extend(specificity_missed(run));
    notices.extend(importance_missing(run));
    notices.extend(pooled_metrics(run));
    notices.extend(low_coverage(run));
    notices.extend(optimistic_sweep(run));
    notices.extend(unfinished(run));
    notices.extend((run.mixed_versions()).map(|message| Notice::new(Code::Other, message)));
    notices
}

/// The names of the models that ended well and to which `applies` applies.
fn named(run: &Run, applies: impl Fn(usize) -> bool) -> Option<Message> {
    let chosen: Vec<&str> = (run.models())
        .filter(|&model| run.failure(model).is_none() && applies(model))
        .map(|model| run.name(model))
        .collect();
    (!chosen.is_empty()).then(|| names(chosen))
}

fn is_majority(run: &Run, model: usize) -> bool {
    run.header.models[model].is_baseline
}

/// The accuracy of guessing at random.
fn chance(run: &Run) -> Option<f64> {
    Some(1.0 / run.header.data.classes.as_ref()?.len() as f64)
}

/// What always giving the training rows' commonest answer achieves on the model's splits.
fn baseline(run: &Run, model: usize) -> Option<f64> {
    match run.pools(model, Metric::usual(run.task())) {
        true => Some(0.0),
        false => Summary::of(run.finished(model).map(|fit| fit.baseline)).mean,
    }
}

/// A model that looks for a rare class may give up accuracy on purpose.
fn is_judged_by_accuracy(run: &Run) -> bool {
    run.ranking() == Metric::Accuracy && run.header.specificity.is_none()
}

fn ranks_no_better_than_chance(run: &Run) -> Option<Notice> {
    let names = named(run, |model| {
        let area = run.test(model, Metric::RocAuc).mean;
        !is_majority(run, model) && area.is_some_and(|area| area <= 0.5 + ROUNDING)
    })?;
    Some(Notice::new(
        Code::NoBetterThanGuessing,
        message!("no-better-than-coin", names),
    ))
}

/// Beyond the tolerance, and beyond what the luck of the rows explains.
fn specificity_missed(run: &Run) -> Option<Notice> {
    let wanted = run.header.specificity?;
    let names = named(run, |model| {
        let tested = run.test(model, Metric::Specificity);
        let error = tested.sd.unwrap_or(0.0) / (tested.values.len() as f64).sqrt();
        let is_off = |mean: f64| (mean - wanted).abs() > SPECIFICITY_TOLERANCE.max(2.0 * error);
        !is_majority(run, model) && tested.mean.is_some_and(is_off)
    })?;
    let message = message!("specificity-missed", wanted = wanted.to_string(), names);
    Some(Notice::new(Code::SpecificityMissed, message))
}

fn importance_missing(run: &Run) -> Option<Notice> {
    let mut fits = run
        .models()
        .flat_map(|model| run.finished(model))
        .peekable();
    let is_missing =
        run.header.importance && fits.peek().is_some() && fits.all(|fit| fit.importance.is_empty());
    is_missing.then(|| Notice::new(Code::UnusedKey, message!("importance-needs-rows")))
}

fn no_better_than_guessing(run: &Run) -> Option<Notice> {
    let chance = chance(run);
    if chance.is_some() && !is_judged_by_accuracy(run) {
        return ranks_no_better_than_chance(run);
    }
    let names = named(run, |model| {
        let bar = baseline(run, model).map(|baseline| baseline.max(chance.unwrap_or(baseline)));
        let score = run.test(model, Metric::usual(run.task())).mean;
        !is_majority(run, model)
            && score
                .zip(bar)
                .is_some_and(|(score, bar)| score <= bar + ROUNDING)
    })?;
    let baseline = run.models().find_map(|model| baseline(run, model))?;
    let message = match chance {
        Some(chance) if baseline < FAR_BELOW * chance => {
            message!("no-better-than-chance", chance = text::tick(chance), names)
        }
        Some(_) => message!("no-better-than-majority", names),
        None => message!("no-better-than-mean", names),
    };
    Some(Notice::new(Code::NoBetterThanGuessing, message))
}

/// Labels in a real stream come in runs, so this is often harder to beat than the majority.
fn no_better_than_last_label(run: &Run) -> Option<Notice> {
    let bar = run.last_label_score()?;
    let names = named(run, |model| {
        !is_majority(run, model)
            && (run.test(model, Metric::usual(run.task())).mean).is_some_and(|score| score <= bar)
    })?;
    Some(Notice::new(
        Code::NoBetterThanGuessing,
        message!("no-better-than-last-label", names),
    ))
}

/// Taking a class's rows out to test makes it a minority in training.
fn baseline_below_chance(run: &Run) -> Option<Notice> {
    let chance = chance(run).filter(|_| run.is_whole() && is_judged_by_accuracy(run))?;
    let is_below = |model| {
        run.test(model, Metric::Accuracy)
            .mean
            .is_some_and(|score| score < FAR_BELOW * chance)
    };
    let model = run
        .models()
        .find(|&model| is_majority(run, model) && is_below(model))?;
    let message = message!(
        "baseline-below-chance",
        name = run.name(model),
        chance = text::tick(chance)
    );
    Some(Notice::new(Code::BaselineBelowChance, message).undermining())
}

fn pooled_metrics(run: &Run) -> Option<Notice> {
    let model = run
        .models()
        .find(|&model| run.finished(model).next().is_some())?;
    let shown = run.header.metrics.iter();
    let pooled: Vec<String> = (shown.filter(|&&metric| run.pooled(model, metric).is_some()))
        .map(|metric| metric.key())
        .collect();
    (!pooled.is_empty()).then(|| {
        Notice::new(
            Code::PooledMetric,
            message!("pooled-metrics", metrics = names(pooled)),
        )
    })
}

/// One notice for the methods whose cells have a size, and one for the others.
fn low_coverage(run: &Run) -> impl Iterator<Item = Notice> {
    [true, false].into_iter().filter_map(|has_size| {
        let names = named(run, |model| {
            let coverage = run.test(model, Metric::Coverage).mean;
            coverage.is_some_and(|coverage| coverage < LOW_COVERAGE)
                && run.header.models[model].has_cell_size == has_size
        })?;
        let remedy = if has_size {
            message!("try-larger-cells")
        } else {
            message!("try-cells")
        };
        Some(Notice::new(
            Code::LowCoverage,
            message!("low-coverage", names).with_remedy(remedy),
        ))
    })
}

fn optimistic_sweep(run: &Run) -> Option<Notice> {
    let is_swept = |&model: &usize| {
        let sweep = run.header.models[model].sweep.as_ref();
        sweep.is_some_and(|sweep| !sweep.is_of_sizes() && !sweep.is_alone)
    };
    let best = run.ranked_models().into_iter().find(is_swept)?;
    // A lesson sweeps to show the differences, not to find the best.
    let is_lesson = crate::config::Lesson::within(&run.header.experiment).is_some();
    let advice = (!is_lesson).then(|| message!("use-tune"));
    Some(Notice::new(
        Code::OptimisticSweep,
        message!("best-of-sweep", name = run.name(best)).with_remedy(advice),
    ))
}

fn unfinished(run: &Run) -> impl Iterator<Item = Notice> {
    let (missing, fits) = (run.missing().count(), counted("fits", run.planned()));
    let shard = run.shard.filter(|_| !run.is_whole());
    let messages = [
        shard.map(|shard| message!("shard-alone", shard = shard.to_string())),
        (missing > 0).then(|| message!("fits-did-not-run", missing, fits)),
    ];
    messages
        .into_iter()
        .flatten()
        .map(|message| Notice::new(Code::Unfinished, message))
}
