//! What the comparisons of a run's models show, in sentences.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Run;
use super::comparison::{Comparisons, Lead, NoVerdict};
use super::table::thousandths;
use crate::config::SweepPoint;
use crate::score::Metric;
use crate::score::paired::{Estimate, LEVEL};
use crate::text;
use crate::words::{Message, message};

/// With more rivals than this, the verdict sums them up instead of taking each in turn.
const MAX_SENTENCES: usize = 4;

#[derive(Debug, Clone, Serialize)]
pub struct Comparison {
    a: String,
    b: String,
    metric: Metric,
    difference: f64,
    interval: [f64; 2],
    p: f64,
    p_adjusted: f64,
}

pub struct Verdicts<'a> {
    run: &'a Run,
    /// The models that have a score, best first.
    ranking: Vec<usize>,
    /// The leader, or the better of a pair that was asked for.
    subject: usize,
    /// The subject's lead over each other model.
    leads: BTreeMap<usize, Lead>,
    pub withheld: Option<NoVerdict>,
    /// Under `labelled_rows`, models are compared at each number of labels, and not across them.
    by_labels: Vec<(&'a str, Self)>,
}

type Namer<'a> = &'a dyn Fn(usize) -> String;

impl<'a> Verdicts<'a> {
    pub fn of(run: &'a Run) -> Self {
        Self::with_pair(run, None)
    }

    /// The better of a `wanted` pair is compared with all the others, as if it led.
    pub fn with_pair(run: &'a Run, wanted: Option<[usize; 2]>) -> Self {
        let labels = |model: usize| {
            let sweep = run.header.models[model].sweep.as_ref();
            sweep
                .filter(|own| own.key == SweepPoint::LABELLED_ROWS && !own.is_alone)
                .map(|own| own.value.as_str())
        };
        let mut sizes =
            Vec::from_iter(run.models().filter_map(labels).filter(|_| wanted.is_none()));
        sizes.sort_by(|a, b| text::natural_order(a, b));
        sizes.dedup();
        let ranking = run.ranked_models();
        let is_one_model = sizes.len() == run.models().len();
        if sizes.is_empty() || is_one_model {
            return Self::among(run, ranking, wanted);
        }
        let at = |size| {
            let models = ranking
                .iter()
                .copied()
                .filter(|&model| labels(model).is_none_or(|own| own == size));
            (size, Self::among(run, models.collect(), None))
        };
        Self {
            by_labels: sizes.into_iter().map(at).collect(),
            ..Self::among(run, Vec::new(), None)
        }
    }

    fn among(run: &'a Run, ranking: Vec<usize>, wanted: Option<[usize; 2]>) -> Self {
        let is_wanted = |model: &usize| wanted.is_none_or(|pair| pair.contains(model));
        let subject = ranking.iter().copied().find(is_wanted);
        let Comparisons { leads, withheld } = subject
            .map(|subject| Comparisons::of(run, subject, &ranking))
            .unwrap_or_default();
        Self {
            run,
            ranking,
            subject: subject.unwrap_or(0),
            leads,
            withheld,
            by_labels: Vec::new(),
        }
    }

    /// The score of `a` less that of `b`, and its adjusted p-value.
    fn lead(&self, a: usize, b: usize) -> Option<(Estimate, f64)> {
        let rival = if a == self.subject { b } else { a };
        let mut lead = *self.leads.get(&rival)?;
        if rival == a {
            lead.estimate.difference = 0.0 - lead.estimate.difference;
        }
        Some((lead.estimate, lead.p_adjusted))
    }

    pub fn against_leader(&self) -> Vec<Comparison> {
        let comparison = |b| {
            let a = *self.ranking.first()?;
            let (estimate, p_adjusted) = self.lead(a, b)?;
            Some(Comparison {
                a: self.run.name(a).to_string(),
                b: self.run.name(b).to_string(),
                metric: self.run.ranking(),
                difference: estimate.difference,
                interval: estimate.interval(),
                p: estimate.p(),
                p_adjusted,
            })
        };
        let parts = self
            .by_labels
            .iter()
            .flat_map(|(_, own)| own.against_leader());
        self.run
            .models()
            .filter_map(comparison)
            .chain(parts)
            .collect()
    }

    pub fn sentence(&self, a: usize, b: usize, name: Namer) -> Option<Message> {
        let Some((mut estimate, p)) = self.lead(a, b) else {
            return self.withheld.map(NoVerdict::message);
        };
        estimate.difference = self.run.ranking().merit(estimate.difference);
        if estimate.difference < 0.0 {
            return self.sentence(b, a, name);
        }
        let (a, b, metric) = (name(a), name(b), self.run.ranking().label());
        // A clear lead that three decimals would show as 0 gets the digits that it needs.
        let is_tiny = p < LEVEL && thousandths(estimate.difference) == 0.0;
        let figure = |value| {
            if is_tiny {
                text::brief(value)
            } else {
                format!("{:.3}", thousandths(value))
            }
        };
        let (lead, [low, high]) = (figure(estimate.difference), estimate.interval().map(figure));
        Some(self.hedged(match p < LEVEL {
            true => message!("beats", a, b, lead, metric, low, high),
            false if estimate.p() < LEVEL => {
                message!("unclear-among-all", a, b, lead, p = format!("{p:.2}"))
            }
            false if estimate.interval() == [0.0; 2] => message!("tie", a, b),
            false => message!("unclear", a, b, lead, low, high),
        }))
    }

    /// The leader against each other model, closest first.
    pub fn sentences(&self, name: Namer) -> Vec<Message> {
        let Some((&leader, rivals)) = self.ranking.split_first() else {
            let each = self.by_labels.iter().flat_map(|(labels, own)| {
                (own.sentences(name).into_iter())
                    .map(move |sentence| message!("with-labels", labels, sentence))
            });
            return each.collect();
        };
        let compared: Vec<(usize, bool)> = (rivals.iter())
            .filter_map(|&rival| Some((rival, self.lead(leader, rival)?.1 < LEVEL)))
            .collect();
        if compared.len() <= MAX_SENTENCES {
            let each =
                (compared.iter()).filter_map(|&(rival, _)| self.sentence(leader, rival, name));
            return self
                .withheld
                .map(NoVerdict::message)
                .into_iter()
                .chain(each)
                .collect();
        }
        let group = |is_beaten: bool| {
            let rivals = compared.iter().filter(|rival| rival.1 == is_beaten);
            let names: Vec<String> = rivals.map(|rival| name(rival.0)).collect();
            match names.len() {
                0 => None,
                1..=6 => Some(Message::verbatim(names.join(", "))),
                count => Some(message!(
                    "and-others",
                    shown = names[..5].join(", "),
                    rest = count - 5
                )),
            }
        };
        let leader = name(leader);
        let level = group(false).map(|names| message!("highest-but-unclear", leader, names));
        let beaten = group(true).map(|names| message!("beats-these", leader, names));
        level
            .into_iter()
            .chain(beaten)
            .map(|sentence| self.hedged(sentence))
            .collect()
    }

    fn hedged(&self, sentence: Message) -> Message {
        match self.run.is_whole() {
            true => sentence,
            false => message!("provisional", sentence),
        }
    }
}
