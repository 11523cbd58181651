//! `tune` and `evolve`: choosing settings on validation rows taken from a fit's training rows.

use super::Generation;
use super::job::{Halt, Job, Stop};
use super::training::Training;
use crate::config::{Search, Space, settings_label};
use crate::data::split::Split;
use crate::model::Method;
use crate::model::cma::Strategy;
use crate::model::evolve::{EvolveSettings, Population};
use crate::score::loss;

const LEADERS: usize = 5;
/// The fitness of an architecture that diverges: below any real score, yet a number for JSON.
const UNFIT: f64 = -1e9;

pub struct Choice {
    pub method: Method,
    pub label: Option<String>,
    pub seconds: f64,
    pub generations: Vec<Generation>,
}

struct Trial {
    /// The ranking metric, turned so that more is better.
    score: f64,
    loss: f64,
    seconds: f64,
}

pub fn choose(
    job: Job,
    rows: &[usize],
    stop: Stop,
    report: &dyn Fn(&Generation),
) -> Result<Choice, Halt> {
    match &job.model.search {
        Some(Search::Evolve(settings)) => {
            evolve(job, settings, &job.hold_back(rows)?, stop, report)
        }
        Some(Search::Tune(candidates)) => tune(job, candidates, &job.hold_back(rows)?, stop),
        Some(Search::Ranges(space)) => {
            search_ranges(job, space, &job.hold_back(rows)?, stop, report)
        }
        None => Ok(Choice {
            method: job.model.method.clone(),
            label: None,
            seconds: 0.0,
            generations: Vec::new(),
        }),
    }
}

/// Trains the candidates on whichever threads are free.
fn try_all(job: Job, methods: &[Method], split: &Split, stop: Stop) -> Result<Vec<Trial>, Halt> {
    let [method] = methods else {
        if methods.is_empty() {
            return Ok(Vec::new());
        }
        let (first, second) = methods.split_at(methods.len() / 2);
        let (first, second) = job.join(
            second,
            || try_all(job, first, split, stop),
            || try_all(job, second, split, stop),
        );
        return Ok(first?.into_iter().chain(second?).collect());
    };
    if stop() {
        return Err(Halt::Cancelled);
    }
    // Values from two ranges may not go together.
    let fit = method
        .check(&job.model.problem)
        .map_err(|error| Halt::Diverged(error.message));
    let trial = fit
        .and_then(|()| try_one(job, method, split, stop))
        .or_else(|halt| match halt {
            Halt::Diverged(_) => Ok(Trial {
                score: UNFIT,
                loss: f64::MAX,
                seconds: 0.0,
            }),
            halt => Err(halt),
        });
    Ok(vec![trial?])
}

fn try_one(job: Job, method: &Method, split: &Split, stop: Stop) -> Result<Trial, Halt> {
    job.check_memory(method)?;
    let training = Training::start(job, method, &split.train)?.complete(stop)?;
    let validation = job.encode(&training.encoder, &split.test);
    let predictions = training.predict(&validation, stop)?;
    let (ranking, positive) = (job.experiment.ranking, job.experiment.scoring.positive);
    let loss = loss(&predictions, &validation.truth, None);
    // Validation rows that lack a class leave the metric undefined, and the loss decides.
    let score = ranking.of(&predictions, &validation.truth, positive);
    Ok(Trial {
        score: score.map_or(-loss, |score| ranking.merit(score)),
        loss,
        seconds: training.seconds,
    })
}

/// The best score comes first; of equals, the lower loss, and then the earlier.
fn ranking(trials: &[Trial]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..trials.len());
    order.sort_by(|&a, &b| {
        (trials[b].score.total_cmp(&trials[a].score))
            .then(trials[a].loss.total_cmp(&trials[b].loss))
    });
    order
}

fn search_ranges(
    job: Job,
    space: &Space,
    split: &Split,
    stop: Stop,
    report: &dyn Fn(&Generation),
) -> Result<Choice, Halt> {
    let mut strategy = Strategy::new(space.dimensions(), job.seed);
    let (mut tried, mut trials, mut generations) = (Vec::new(), Vec::new(), Vec::new());
    while tried.len() < space.trials {
        let points = strategy.ask().into_iter().take(space.trials - tried.len());
        let candidates = points
            .map(|point| space.candidate(&point))
            .collect::<crate::Result<Vec<_>>>();
        let candidates = candidates.map_err(|error| Halt::Failed(error.message))?;
        let latest = try_all(
            job,
            &Vec::from_iter(candidates.iter().map(|own| own.1.clone())),
            split,
            stop,
        )?;
        if latest.len() == strategy.population {
            strategy.tell(&ranking(&latest));
        }
        tried.extend(candidates);
        trials.extend(latest);
        let leader = |i: usize| {
            (
                tried[i].0.clone().into(),
                job.experiment.ranking.merit(trials[i].score),
            )
        };
        let sound = ranking(&trials)
            .into_iter()
            .filter(|&i| trials[i].score > UNFIT);
        generations.push(Generation {
            population: tried.len(),
            leaders: sound.take(LEADERS).map(leader).collect(),
        });
        report(&generations[generations.len() - 1]);
    }
    let (values, method) = tried.swap_remove(ranking(&trials)[0]);
    Ok(Choice {
        method,
        label: Some(settings_label(
            "",
            &Vec::from_iter(values.iter().map(|(key, value)| (key.as_str(), value))),
        )),
        seconds: trials.iter().map(|trial| trial.seconds).sum(),
        generations,
    })
}

fn tune(
    job: Job,
    candidates: &[(String, Method)],
    split: &Split,
    stop: Stop,
) -> Result<Choice, Halt> {
    let (labels, methods): (Vec<String>, Vec<Method>) = candidates.iter().cloned().unzip();
    let trials = try_all(job, &methods, split, stop)?;
    let best = ranking(&trials)[0];
    let seconds = trials.iter().map(|trial| trial.seconds).sum();
    Ok(Choice {
        method: methods[best].clone(),
        label: Some(labels[best].clone()),
        seconds,
        generations: Vec::new(),
    })
}

fn evolve(
    job: Job,
    settings: &EvolveSettings,
    split: &Split,
    stop: Stop,
    report: &dyn Fn(&Generation),
) -> Result<Choice, Halt> {
    let mut population = Population::new(settings, job.seed);
    let (mut generations, mut seconds) = (Vec::new(), 0.0);
    for number in 0..settings.generations {
        let untried = population.breed(number);
        let methods: Vec<Method> = untried
            .iter()
            .map(|hidden| settings.candidate(hidden))
            .collect();
        for (hidden, trial) in untried
            .into_iter()
            .zip(try_all(job, &methods, split, stop)?)
        {
            population.fitness.insert(hidden, trial.score);
            seconds += trial.seconds;
        }
        let as_scored = |(hidden, merit): (Vec<usize>, f64)| {
            (hidden.into(), job.experiment.ranking.merit(merit))
        };
        generations.push(Generation {
            population: population.members.len(),
            leaders: population
                .leaders(LEADERS)
                .into_iter()
                .map(as_scored)
                .collect(),
        });
        report(&generations[number]);
    }
    let (winner, _) = population.leaders(1).remove(0);
    Ok(Choice {
        method: settings.candidate(&winner),
        label: Some(format!("hidden={winner:?}")),
        seconds,
        generations,
    })
}
