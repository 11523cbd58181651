//! All that the Play view draws of its models, worked out off the drawing thread.

use std::sync::Arc;

use crate::config::Experiment;
use crate::engine::StepRecord;
use crate::error::Result;
use crate::model::Trained;
use crate::probe::features::Features;
use crate::probe::map::Map;
use crate::probe::names::Names;
use crate::probe::network::Diagram;
use crate::probe::plane::Plane;
use crate::probe::trees::Sketch;
use crate::random::spread;

use crate::tui::state::derived::Stop;

/// Silencing is scored on at most this many test rows.
const SCORED_ROWS: usize = 1_000;

#[derive(Clone, PartialEq)]
pub struct Order {
    pub run: u64,
    pub split: usize,
    pub has_both_networks: bool,
    pub axes: [crate::probe::plane::Axis; 2],
    /// Each model, with the pixels of its map.
    pub models: Vec<(usize, [usize; 2])>,
    /// Rows of the first model's weights, each after its part.
    pub silenced: Vec<[usize; 2]>,
    /// The address of each model's last story, which tells a new one from an old one.
    pub last_step: Vec<usize>,
    /// The first model's tree to show, if it is a forest, and the pixels of that tree's own map.
    pub tree: (usize, Option<[usize; 2]>),
}

pub type Diagrams = Arc<[Diagram; 2]>;

pub struct Scene {
    pub plane: Arc<Plane>,
    /// The first model's, and the second's if there is room for it.
    pub diagrams: Diagrams,
    /// How many scenes of these models came before it.
    pub number: usize,
    pub order: Order,
    /// In place of the first diagram, for a forest.
    pub tree: Option<Sketch>,
    pub tree_side: Option<Result<Side>>,
    pub sides: Vec<Result<Side>>,
    /// The first model's test score with all its units, and without the silenced ones.
    pub loss: Option<[f64; 2]>,
}

pub struct Side {
    pub map: Map,
    pub story: Option<super::story::Story>,
    /// In place of the map, for data with no labels.
    pub features: Option<Features>,
}

pub type Model = (Result<Arc<Trained>>, Option<Arc<StepRecord>>);

impl Scene {
    /// Its diagrams and its number, if `order` asks for the same models.
    pub fn before(&self, order: &Order) -> Option<(Diagrams, usize)> {
        let models = |own: &Order| {
            (
                own.run,
                own.split,
                Vec::from_iter(own.models.iter().map(|model| model.0)),
            )
        };
        (models(&self.order) == models(order)).then(|| (self.diagrams.clone(), self.number))
    }

    pub fn of(
        experiment: &Experiment,
        order: &Order,
        plane: Arc<Plane>,
        models: Vec<Model>,
        earlier: Option<(Diagrams, usize)>,
        stop: Stop,
    ) -> Result<Self> {
        let (data, split) = (&*experiment.data, experiment.split(order.split));
        let first = models[0].0.as_deref().ok();
        let mut diagrams = <[Diagram; 2]>::default();
        for (i, (trained, _)) in models
            .iter()
            .enumerate()
            .take(1 + usize::from(order.has_both_networks))
        {
            if let Some(trained) = trained
                .as_ref()
                .ok()
                .filter(|own| !own.encoder.is_unlabelled)
            {
                diagrams[i] = Diagram::of(data, &split.train, &plane, trained, &stop)?;
                earlier
                    .iter()
                    .for_each(|(own, _)| diagrams[i].compare_with(&own[i]));
            }
        }
        let with_learner = |learner| {
            first.map(|trained| Trained {
                learner,
                method: trained.method.clone(),
                encoder: trained.encoder.clone(),
                decision: trained.decision.clone(),
                history: Vec::new(),
            })
        };
        let silenced = first
            .filter(|_| !order.silenced.is_empty())
            .and_then(|trained| {
                with_learner(
                    trained
                        .learner
                        .inside()
                        .layers()?
                        .silenced(&order.silenced)?,
                )
            });
        let tree = first.and_then(|trained| Sketch::of(data, &split.train, trained, order.tree.0));
        let tree_side = tree.as_ref().zip(order.tree.1).and_then(|(tree, pixels)| {
            // A calibration or a threshold was fitted to the whole forest.
            let alone = Trained {
                decision: Default::default(),
                ..with_learner(first?.learner.inside().forest()?.only(tree.number))?
            };
            let map = Map::draw(data, &split, &plane, &alone, pixels);
            Some(map.map(|map| Side {
                map,
                story: None,
                features: None,
            }))
        });
        let rows: Vec<usize> = spread(split.test.len(), SCORED_ROWS)
            .map(|i| split.test[i])
            .collect();
        let score = |trained: &Trained| {
            let answers = trained
                .predict(&data.table, data.table.select(&rows))
                .ok()?;
            (experiment.ranking).of(
                &answers,
                &data.targets.select(&rows),
                experiment.scoring.positive,
            )
        };
        let side = |(i, (trained, last_step)): (usize, &Model)| {
            let trained = trained.clone()?;
            let drawn = silenced.as_ref().filter(|_| i == 0).unwrap_or(&trained);
            let story = |last_step: &Arc<StepRecord>| match trained.learner.inside().forest() {
                Some(forest) => super::story::Story::of_tree(forest),
                None => super::story::Story::of(last_step, data, &plane, &Names::of(&trained)),
            };
            let features = (trained.encoder.is_unlabelled)
                .then(|| Features::of(data, &split, &trained))
                .flatten();
            let pixels = if features.is_some() {
                [1, 1]
            } else {
                order.models[i].1
            };
            Ok(Side {
                map: Map::draw(data, &split, &plane, drawn, pixels)?,
                story: last_step.as_ref().map(story),
                features,
            })
        };
        Ok(Self {
            diagrams: Arc::new(diagrams),
            number: earlier.map_or(0, |(_, number)| number + 1),
            order: order.clone(),
            tree,
            tree_side,
            sides: models.iter().enumerate().map(side).collect(),
            loss: silenced
                .as_ref()
                .and_then(|silenced| Some([score(first?)?, score(silenced)?])),
            plane,
        })
    }
}
