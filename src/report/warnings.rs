//! The ways in which a table of results can mislead.

use super::Run;
use crate::config::SweepPoint;
use crate::score::Metric;
use crate::text;

const LOW_COVERAGE: f64 = 0.9;

pub fn about_results(run: &Run) -> Vec<String> {
    let names = |applies: &dyn Fn(usize) -> bool| {
        let names: Vec<&str> = run
            .models()
            .filter(|&model| run.mishap(model).is_none() && applies(model))
            .map(|model| run.name(model))
            .collect();
        (!names.is_empty()).then(|| text::list(names))
    };
    let is_no_better = |model: usize| {
        let baseline = super::Summary::of(run.finished(model).map(|fit| fit.baseline)).mean;
        let score = run.test(model, run.main_metric()).mean;
        run.header.models[model].method != "majority"
            && score
                .zip(baseline)
                .is_some_and(|(score, baseline)| score <= baseline + 1e-9)
    };
    let guess = if run.header.data.classes.is_some() {
        "the majority class"
    } else {
        "the mean"
    };
    let is_swept = |model: usize| {
        run.header.models[model]
            .sweep
            .as_ref()
            .is_some_and(|sweep| sweep.key != SweepPoint::TRAIN_ROWS)
    };
    let best_of_sweep = run
        .models()
        .filter(|&model| is_swept(model))
        .filter_map(|model| Some((model, run.test(model, run.main_metric()).mean?)));
    let unfinished = run.missing().count();

    let warnings = [
        names(&is_no_better).map(|names| format!("no better than always answering {guess}: {names}")),
        names(&|model| run.test(model, Metric::Coverage).mean.is_some_and(|coverage| coverage < LOW_COVERAGE)).map(|names| {
            format!("low coverage: over a tenth of the test rows met no occupied cell in {names}; try a smaller `s`, fewer features or `tiles`")
        }),
        best_of_sweep.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(model, _)| {
            format!("`{}` is the best of a sweep on these test rows, so its score is optimistic; use `tune` for an estimate", run.name(model))
        }),
        run.shard.filter(|_| !run.is_whole()).map(|shard| format!("this is shard {shard} alone; merge all of them with `hebblab report`")),
        (unfinished > 0).then(|| format!("{} of {} did not run", text::count(unfinished), text::plural(run.planned(), "fit"))),
    ];
    warnings.into_iter().flatten().collect()
}
