//! The features that each model relies on.

use super::{CSV_NAMES, Section};
use crate::report::Run;
use crate::report::csv::Csv;
use crate::report::details::{Detail, best_models, detail, row, small_figure};
use crate::words::message;

const MAX_CLASSES: usize = 20;
const TOP_FEATURES: usize = 10;
const TOP_OF_CLASS: usize = 3;

pub struct Importance;

impl Section for Importance {
    fn tables(&self, run: &Run) -> Vec<Detail> {
        if run.header.importance {
            tables(run, &best_models(run))
        } else {
            Vec::new()
        }
    }

    fn csv(&self, run: &Run) -> Option<(&'static str, String)> {
        let mut csv = Csv::new(["model", "class", "feature", "mean", "sd", "in_class"]);
        for model in run.models() {
            let own = run.importance(model);
            let classes = run.header.data.class_names().into_iter().zip(&own.by_class);
            for (class, features) in [("", &own.overall)].into_iter().chain(classes) {
                for own in features {
                    let [mean, sd] = [own.mean.to_string(), own.sd.to_string()];
                    csv.row([
                        run.name(model),
                        class,
                        &own.feature,
                        &mean,
                        &sd,
                        own.in_class.unwrap_or_default(),
                    ]);
                }
            }
        }
        run.header.importance.then(|| (CSV_NAMES[2], csv.finish()))
    }
}

/// The features that matter most to any of the models, and the leader's for each class.
fn tables(run: &Run, models: &[usize]) -> Vec<Detail> {
    let all = Vec::from_iter(models.iter().map(|&model| run.importance(model)));
    let mut top: Vec<&str> = Vec::new();
    for feature in
        (0..TOP_FEATURES).flat_map(|rank| all.iter().filter_map(move |own| own.overall.get(rank)))
    {
        if !top.contains(&&*feature.feature) && top.len() < TOP_FEATURES {
            top.push(&feature.feature);
        }
    }
    let means = |name: &str| {
        let found = all
            .iter()
            .map(|own| own.overall.iter().find(|own| own.feature == name));
        Vec::from_iter(found.map(|own| own.map(|own| own.mean)))
    };
    let total = |name: &str| means(name).into_iter().flatten().sum::<f64>();
    top.sort_by(|a, b| total(b).total_cmp(&total(a)));
    let headings = row(
        message!("heading-feature"),
        models.iter().map(|&model| run.name(model).to_string()),
    );
    let line = |name: &&str| {
        row(
            name,
            means(name)
                .into_iter()
                .map(|mean| mean.map(small_figure).unwrap_or_default()),
        )
    };
    let title = message!("importance-title", metric = run.ranking().label());
    let overall = detail(title, 1, [headings].into_iter().chain(top.iter().map(line)));

    let leader = (run.ranked_models().into_iter())
        .find_map(|model| models.iter().position(|&own| own == model));
    let by_class = leader.and_then(|leader| {
        let names = run.header.data.class_names().into_iter().take(MAX_CLASSES);
        let lines = names.zip(&all[leader].by_class).map(|(class, features)| {
            let named = (features
                .iter()
                .take(TOP_OF_CLASS)
                .filter(|own| own.mean > 0.0))
            .map(|own| format!("{} ({})", own.label(), small_figure(own.mean)));
            row(class, [Vec::from_iter(named).join(", ")])
        });
        let headings = row(
            message!("heading-class"),
            [message!("heading-features").to_string()],
        );
        let title = message!("importance-by-class-title", name = run.name(models[leader]));
        detail(title, 2, [headings].into_iter().chain(lines))
    });
    overall.into_iter().chain(by_class).collect()
}
