//! What a study shows, in sentences, and what may undermine that.

use std::collections::HashMap;

use super::standings::{LEVEL, Score, Standings};
use super::{Part, StudyRun};
use crate::notice::{Code, Notice};
use crate::report::notices as of_runs;
use crate::words::{Message, counted, joined, message, names};

/// With more rivals than this, the verdict sums them up instead of taking each in turn.
const MAX_SENTENCES: usize = 4;

pub fn p_figure(p: f64) -> String {
    if p < 0.001 {
        "< 0.001".to_string()
    } else {
        format!("{p:.3}")
    }
}

fn p_phrase(p: f64) -> String {
    format!("p {}{}", if p < 0.001 { "" } else { "= " }, p_figure(p))
}

impl Standings {
    pub fn has_too_few(&self) -> bool {
        self.models.len() > 1 && self.counted < self.least_data_sets()
    }

    fn named(&self, models: impl Iterator<Item = usize>) -> Option<Message> {
        let all: Vec<&str> = models.map(|model| &*self.models[model]).collect();
        match all[..] {
            [] => None,
            [only] => Some(Message::verbatim(only)),
            _ => Some(names(all)),
        }
    }

    pub fn sentence(&self, a: usize, b: usize) -> Message {
        let pair = self.pair(a, b);
        if self.is_clear(&pair) && !pair.is_ahead {
            return self.sentence(b, a);
        }
        let [wins, ties, losses] = pair.record;
        let record = joined(
            [
                counted("wins", wins),
                counted("ties", ties),
                counted("losses", losses),
            ],
            ", ",
        );
        let (a, b, p) = (&self.models[a], &self.models[b], p_phrase(pair.p_adjusted));
        match self.is_clear(&pair) {
            true => message!("study-beats", a, b, record, p),
            false => message!("study-unclear", a, b, record, p),
        }
    }

    fn sentences(&self) -> Vec<Message> {
        let order = self.order();
        let (Some((&leader, rivals)), Some(leaders)) = (
            order.split_first(),
            self.named(order.iter().copied().filter(|&model| self.is_leader(model))),
        ) else {
            return Vec::new();
        };
        let (rank, data_sets) = (
            format!("{:.2}", self.mean_ranks[leader]),
            counted("data-sets", self.counted),
        );
        let mut all = vec![message!("study-leader", leaders, rank, data_sets)];
        match self.friedman {
            Some(test) if test.p >= LEVEL => {
                all.push(message!("friedman-unclear", p = p_phrase(test.p)));
                return all;
            }
            test => all.extend(test.map(|test| message!("friedman-clear", p = p_phrase(test.p)))),
        }
        if rivals.len() <= MAX_SENTENCES {
            all.extend(rivals.iter().map(|&rival| self.sentence(leader, rival)));
            return all;
        }
        let is_clear = |rival: &usize| self.is_clear(&self.pair(leader, *rival));
        let (clear, level): (Vec<usize>, Vec<usize>) = rivals.iter().copied().partition(is_clear);
        let (beaten, better): (Vec<usize>, Vec<usize>) =
            (clear.into_iter()).partition(|&rival| self.pair(leader, rival).is_ahead);
        all.extend(better.into_iter().map(|rival| self.sentence(rival, leader)));
        let leader = &self.models[leader];
        all.extend(
            (self.named(beaten.into_iter())).map(|names| message!("beats-these", leader, names)),
        );
        all.extend(
            (self.named(level.into_iter())).map(|names| message!("study-level", leader, names)),
        );
        all
    }

    /// Provisional, unless the study `is_whole`.
    pub fn verdict(&self, is_whole: bool) -> Vec<Message> {
        if self.has_too_few() {
            let (least, counted) = (self.least_data_sets(), self.counted);
            let models = self.models.len();
            let sentence = message!("study-too-few", models, least, counted);
            return [sentence]
                .into_iter()
                .chain(is_whole.then(|| message!("study-too-few-remedy")))
                .collect();
        }
        let hedged = |sentence: Message| {
            if is_whole {
                sentence
            } else {
                message!("provisional", sentence)
            }
        };
        self.sentences().into_iter().map(hedged).collect()
    }

    pub fn metric_label(metric: crate::score::Metric) -> Message {
        match metric.is_error() {
            true => message!("lower-is-better", metric = metric.label()),
            false => metric.label(),
        }
    }
}

/// The study's own notices, and those that undermine a data set's verdict, which are its too.
pub fn notices(study: &StudyRun, standings: &Standings) -> Vec<Notice> {
    let (mut notices, mut seen) = (Vec::new(), HashMap::new());
    for (index, part) in study.parts.iter().enumerate() {
        let name = study.name(index);
        match part {
            Part::Waiting => {}
            Part::Unreadable(cause) => notices.push(unreadable(name, cause)),
            Part::Run(run) => {
                if let Some(first) =
                    seen.insert((&run.header.data_hash, &run.header.data.target), name)
                {
                    let message = message!("same-data-twice", first, name);
                    notices.push(Notice::new(Code::DuplicateRows, message).undermining());
                }
                let of_results = run.is_whole().then(|| of_runs::about_results(run));
                let own = run
                    .header
                    .notices()
                    .into_iter()
                    .chain(of_results.into_iter().flatten());
                notices.extend(
                    own.filter(|own| own.undermines_verdict)
                        .map(|own| within(name, own)),
                );
            }
        }
    }
    for (model, name) in standings.models.iter().enumerate() {
        let failed: Vec<usize> = (study.runs().map(|(index, _)| index))
            .filter(|&i| {
                standings.rows[i]
                    .as_ref()
                    .is_some_and(|row| matches!(row.scores[model], Score::Failed(_)))
            })
            .collect();
        let cause = failed
            .first()
            .and_then(|&first| study.parts[first].run()?.failure_message(model));
        if let Some(cause) = cause {
            let data_sets = names(failed.iter().map(|&index| study.name(index)));
            let message = message!("failure-ranks-last", name, data_sets, cause);
            notices.push(Notice::new(Code::Other, message).undermining());
        }
    }
    let metrics = standings.metrics();
    if metrics.len() > 1 || standings.averaged().len() < metrics.len() {
        let metrics = joined(metrics.iter().map(|metric| metric.label()), ", ");
        notices.push(Notice::new(Code::Other, message!("scores-unlike", metrics)));
    }
    let is_unranked = |&(index, run): &(usize, &crate::report::Run)| {
        run.is_whole()
            && standings.rows[index]
                .as_ref()
                .is_some_and(|row| row.ranks.is_none())
    };
    notices.extend(study.runs().filter(is_unranked).map(|(index, run)| {
        let message = message!(
            "data-set-unscored",
            name = study.name(index),
            metric = run.ranking().label()
        );
        Notice::new(Code::Skipped, message).undermining()
    }));
    notices
}

fn unreadable(name: &str, cause: &Message) -> Notice {
    Notice::new(Code::Skipped, message!("data-set-left-out", name, cause)).undermining()
}

pub fn unfinished(study: &StudyRun) -> Option<Notice> {
    let message = match study.shard {
        Some(shard) => message!("shard-alone", shard = shard.to_string()),
        None => message!(
            "data-sets-unfinished",
            ended = study.ended(),
            data_sets = counted("data-sets", study.parts.len())
        ),
    };
    (!study.is_whole()).then(|| Notice::new(Code::Unfinished, message))
}

/// A data set's notice, as the study gives it.
pub fn within(name: &str, notice: Notice) -> Notice {
    let message = message!("within", place = name, problem = notice.message);
    Notice { message, ..notice }
}
