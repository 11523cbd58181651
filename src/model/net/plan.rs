//! The settings with every default filled in for one problem.

use std::ops::Range;
use std::sync::Arc;

use super::defaults::{self, Defaults, Family, Kinds};
use super::hebbian::{self, HebbianPlan};
use super::layer::{Activation, Init, Pooler};
use super::optimizer::{Optimizer, Schedule};
use super::rules::{Definition, Rule};
use super::settings::{LayerSettings, NetSettings};
use super::shape::{Pooling, Shape, Stack};
use super::{checks, cost};
use crate::data::ImageShape;
use crate::error::{Error, Result};
use crate::limits;
use crate::model::Problem;
use crate::model::formula::{Formulas, RuleName};
use crate::model::readout::{ReadOutKind, ReadOutPlan};
use crate::model::settings::Settings;

/// Until the layers above it exist, a layer is read over this many regions a side.
const PROVISIONAL_REGIONS: usize = 4;

pub struct Plan {
    pub stack: Stack,
    pub inputs: usize,
    pub classes: Option<usize>,
    pub image: Option<ImageShape>,
    /// The training rows that have labels, and all of them.
    pub rows: usize,
    pub all_rows: usize,
    pub is_stream: bool,
    pub layers: Vec<LayerPlan>,
    /// For each hidden layer.
    pub formulas: Vec<LayerFormulas>,
    /// The output layer, if an optimiser trains one.
    pub output: Option<LayerPlan>,
    /// The lowest layer that labels reach.
    first_supervised: usize,
    pub rule: &'static Definition,
    pub steps: usize,
    pub nudge: f32,
    pub descent: Option<Descent>,
    /// It is fitted last, and then answers in place of any output layer.
    pub read_out: Option<ReadOutPlan>,
    /// Each channel of the images is standardised.
    pub standardizes: bool,
    /// Each pixel has a mean of its own, which filters could not share.
    pub centres_pixels: bool,
    pub mirror: bool,
    pub shift: usize,
    pub keep_learning: bool,
    /// Rows of earlier stages are stored, and rehearsed.
    pub replays: bool,
}

pub struct LayerFormulas {
    /// Of the layer's rule.
    pub name: RuleName,
    /// By which it learns without labels: its own rule, or that of `pretrain`.
    pub hebbian: Option<Arc<Formulas>>,
    /// Its own rule, if that is a formula of the error.
    pub of_errors: Option<Arc<Formulas>>,
}

#[derive(Clone, Copy)]
pub struct LayerPlan {
    pub shape: Shape,
    pub rule: Rule,
    pub activation: Activation,
    pub compresses: bool,
    pub init: Init,
    /// In place of the optimiser's.
    pub learning_rate: Option<f32>,
    /// In place of a Hebbian rule's own.
    pub hebbian_rate: Option<f32>,
    /// For a layer whose inputs are measured first. Above the lowest supervised layer, that only
    /// gives it the weights to start from.
    pub hebbian: Option<HebbianPlan>,
    /// A fitted read-out sees this layer, averaged over so many regions a side.
    pub regions: Option<usize>,
}

/// How the supervised layers are optimised.
#[derive(Clone, Copy)]
pub struct Descent {
    pub optimizer: Optimizer,
    pub learning_rate: f64,
    pub schedule: Schedule,
    pub batch_size: usize,
    pub epochs: usize,
    pub weight_decay: f64,
    pub dropout: f64,
    pub has_patience: bool,
}

/// Values that a fitted read-out sees.
pub struct Tap {
    /// They come out of this many layers.
    pub depth: usize,
    pub width: usize,
    /// How those layers' maps are averaged first, if they are.
    pub regions: Option<(ImageShape, Pooler)>,
}

impl Plan {
    pub fn new(settings: &NetSettings, problem: &Problem, rows: usize) -> Result<Self> {
        settings.check_keys(problem)?;
        let settings = &settings.fitted_to(problem);
        let (kinds, defaults, list) = (
            settings.kinds(),
            settings.defaults(),
            settings.layer_list(problem),
        );
        let blame_layers = |mut error: Error| {
            if settings.hidden.is_some() {
                error.key = vec![settings.layers_key().to_string()];
            }
            error
        };
        let pooling = if settings.family == Family::Hebbnet {
            Pooling::Smooth
        } else {
            Pooling::Max
        };
        let stack = Stack::new(problem, &list, pooling).map_err(blame_layers)?;
        settings.check_rules(&kinds, &list, problem)?;
        let first_supervised = list
            .iter()
            .take_while(|layer| !settings.rule_of(layer).uses_labels())
            .count();
        let planner = Planner {
            settings,
            kinds: &kinds,
            defaults: &defaults,
            first_supervised,
        };
        let layers = (list.iter().zip(&stack.layers).enumerate()).map(|(index, (keys, &shape))| {
            let layer = planner.hidden_layer(index, keys, shape);
            (settings.check_layer(keys, index, &layer))
                .map_err(|error| blame_layers(error.under(index).under("layers")))?;
            Ok(layer)
        });
        let has_output = kinds.descends() && kinds.definition.draw_label_codes.is_none();
        let shifts = super::defaults::shifts_for_few_labels(problem, rows)
            .filter(|_| settings.adds_shifts());
        let centre = settings.centre.unwrap_or(kinds.definition.centres);
        let mut plan = Self {
            layers: layers.collect::<Result<_>>()?,
            output: has_output.then(|| planner.output_layer(list.len(), stack.output())),
            stack,
            inputs: problem.inputs,
            classes: problem.classes,
            image: problem.image,
            rows,
            all_rows: rows + problem.unlabelled_rows,
            is_stream: problem.is_stream,
            formulas: list.iter().map(|keys| planner.formulas(keys)).collect(),
            first_supervised,
            rule: kinds.definition,
            steps: settings.steps.or(defaults.steps).unwrap_or(0),
            nudge: settings.nudge.or(defaults.nudge).unwrap_or(0.0) as f32,
            descent: planner.descent(rows),
            read_out: None,
            standardizes: problem.image.is_some() && (settings.family == Family::Cnn || centre),
            centres_pixels: problem.image.is_some()
                && centre
                && settings
                    .layer_list(problem)
                    .first()
                    .is_none_or(|own| own.filters.is_none()),
            mirror: settings.mirror.unwrap_or(false),
            shift: shifts.map_or(settings.shift.unwrap_or(0), |[shift, _]| shift),
            keep_learning: settings.keep_learning.unwrap_or(false),
            replays: settings.replay() > 0,
        };
        if kinds.readout != ReadOutKind::Gradient {
            let usual = shifts.map_or(defaults.readout_epochs.unwrap_or(1), |[_, copies]| copies);
            let epochs = settings.readout_epochs.unwrap_or(usual);
            let mut read_out = ReadOutPlan::new(kinds.readout, plan.groups(list.len()), problem);
            if kinds.readout == ReadOutKind::ThreeFactor
                || (kinds.readout == ReadOutKind::Decorrelated && plan.shift > 0)
            {
                read_out.epochs = epochs;
            }
            read_out.memory = settings.memory;
            read_out.check()?;
            read_out.choose_ridges(settings.ridge, plan.has_filters(), problem.image);
            plan.read_out = Some(read_out);
        }
        checks::check_features(&plan)?;
        let parameters = cost::of_layers(&plan).parameters;
        (limits::PARAMETERS.check(parameters))
            .map_err(|error| error.under(settings.layers_key()))?;
        Ok(plan)
    }

    pub fn all_layers(&self) -> impl Iterator<Item = &LayerPlan> {
        self.layers.iter().chain(&self.output)
    }

    /// The layers that signals from labels reach, the output layer included.
    pub fn supervised_layers(&self) -> Range<usize> {
        self.first_supervised..self.layers.len() + usize::from(self.output.is_some())
    }

    pub fn has_filters(&self) -> bool {
        self.layers
            .first()
            .is_some_and(|own| own.shape.has_filters())
    }

    /// The images' shape, if anything happens to them before the first layer.
    pub fn posed_image(&self) -> Option<ImageShape> {
        self.image
            .filter(|_| self.standardizes || self.mirror || self.shift > 0)
    }

    pub fn outputs(&self) -> usize {
        self.classes.unwrap_or(1)
    }

    /// The values that come out of the first `depth` hidden layers.
    pub fn width(&self, depth: usize) -> usize {
        (self.layers[..depth].last()).map_or(self.inputs, |own| own.shape.outputs())
    }

    /// The multiply-adds that take one row through the first `depth` hidden layers.
    pub fn work(&self, depth: usize) -> usize {
        (self.layers[..depth].iter().map(LayerPlan::work)).fold(0, usize::saturating_add)
    }

    /// The multiply-adds that give one row's features.
    pub fn feature_work(&self) -> usize {
        (self.work(self.layers.len())).saturating_mul(1 + usize::from(self.mirror))
    }

    /// What a read-out on the first `depth` layers sees, in order.
    pub fn taps(&self, depth: usize) -> Vec<Tap> {
        let tap = |depth: usize, regions: Option<usize>| {
            let maps = self.layers[..depth].last().and_then(|own| own.shape.maps());
            let regions = (maps.zip(regions))
                .map(|(maps, regions)| (maps.shape, Pooler::over_regions(maps.shape, regions)));
            let width =
                (regions.as_ref()).map_or(self.width(depth), |(_, pooler)| pooler.outputs());
            Tap {
                depth,
                width,
                regions,
            }
        };
        let regions = |depth: usize| self.layers[..depth].last().and_then(|own| own.regions);
        let provisional = (depth < self.layers.len()).then_some(PROVISIONAL_REGIONS);
        let earlier = (1..depth).filter_map(|depth| Some(tap(depth, Some(regions(depth)?))));
        earlier
            .chain([tap(depth, regions(depth).or(provisional))])
            .collect()
    }

    /// The read-out on the first `depth` layers that answers until the network's own can.
    pub fn provisional_read_out(&self, depth: usize) -> ReadOutPlan {
        let (groups, problem) = (
            self.groups(depth),
            Problem::new(self.inputs, self.classes, None),
        );
        match &self.read_out {
            Some(own) => ReadOutPlan {
                groups,
                ..own.clone()
            },
            None => ReadOutPlan::new(ReadOutKind::Hebb, groups, &problem),
        }
    }

    /// The widths of those taps.
    pub fn groups(&self, depth: usize) -> Vec<usize> {
        self.taps(depth).iter().map(|tap| tap.width).collect()
    }
}

impl LayerPlan {
    /// The multiply-adds that answer one row.
    pub fn work(&self) -> usize {
        match self.hebbian.filter(|own| own.projects) {
            Some(own) => ((self.shape.fan_in() + self.shape.units()) * own.axes)
                .saturating_mul(self.shape.positions()),
            None => self.shape.cost().work_per_row,
        }
    }
}

struct Planner<'a> {
    settings: &'a NetSettings,
    kinds: &'a Kinds,
    defaults: &'a Defaults,
    first_supervised: usize,
}

impl Planner<'_> {
    /// The output layer counts as having the last activation, for the sake of `init: auto`.
    fn activation(&self, index: usize) -> Activation {
        let list = self
            .settings
            .activation
            .as_deref()
            .unwrap_or(&self.defaults.activation);
        let written = list.get(index).or(list.last()).copied();
        let required =
            (self.kinds.definition.activation).filter(|_| index >= self.first_supervised);
        required.or(written).unwrap_or(Activation::Identity)
    }

    fn output_layer(&self, index: usize, shape: Shape) -> LayerPlan {
        LayerPlan {
            shape,
            rule: self.kinds.supervised.unwrap_or(Rule::Gradient),
            activation: Activation::Identity,
            compresses: false,
            init: self
                .settings
                .init
                .unwrap_or(self.defaults.init)
                .before(self.activation(index)),
            learning_rate: None,
            hebbian_rate: None,
            hebbian: None,
            regions: None,
        }
    }

    fn formulas(&self, keys: &LayerSettings) -> LayerFormulas {
        let name = self.settings.rule_name(keys);
        let own = self.settings.formulas_named(&name).ok().flatten();
        LayerFormulas {
            hebbian: self.settings.hebbian_rule(keys).map(Arc::new),
            of_errors: own.filter(Formulas::uses_errors).map(Arc::new),
            name,
        }
    }

    fn hidden_layer(&self, index: usize, keys: &LayerSettings, shape: Shape) -> LayerPlan {
        let (settings, activation) = (self.settings, self.activation(index));
        let (rule, is_hebbnet) = (settings.rule_of(keys), settings.family == Family::Hebbnet);
        // Without an optimiser, the network's rate and epochs are those of its Hebbian layers.
        let (shared, is_measured) = (
            (!self.kinds.descends()).then_some(settings),
            settings.is_measured(keys),
        );
        let formulas = settings.hebbian_rule(keys);
        let keys = LayerSettings {
            literal: keys.literal.or(settings.literal),
            whiten: keys
                .whiten
                .or(settings.whiten)
                .or(Some(hebbian::whitens(formulas.as_ref()))),
            epochs: keys.epochs.or(shared.and_then(|own| own.epochs)),
            ..keys.clone()
        };
        let rate = keys
            .learning_rate
            .or(shared.and_then(|own| own.learning_rate));
        LayerPlan {
            rule,
            activation,
            compresses: is_hebbnet
                && shape.has_filters()
                && activation != Activation::Clip
                && keys.literal != Some(true),
            learning_rate: rate.filter(|_| rule.uses_labels()).map(|rate| rate as f32),
            hebbian_rate: rate.filter(|_| rule.is_hebbian()).map(|rate| rate as f32),
            hebbian: is_measured.then(|| {
                HebbianPlan::new(
                    &keys,
                    formulas.as_ref(),
                    shape,
                    index,
                    is_hebbnet,
                    index < self.first_supervised,
                )
            }),
            regions: keys
                .regions
                .filter(|_| self.kinds.readout != ReadOutKind::Gradient),
            ..self.output_layer(index, shape)
        }
    }

    fn descent(&self, rows: usize) -> Option<Descent> {
        let (settings, defaults) = (self.settings, self.defaults);
        let learning_rate = settings
            .learning_rate
            .or(defaults.learning_rate)
            .filter(|_| self.kinds.descends())?;
        let (schedule, batch_size) = (
            settings.schedule.unwrap_or(defaults.schedule),
            settings.batch_size.unwrap_or(defaults.batch_size),
        );
        let epochs = settings
            .epochs
            .or(defaults.epochs)
            .unwrap_or_else(|| defaults::epochs(rows));
        let rates = learning_rate
            * schedule.mean_factor()
            * epochs as f64
            * rows.div_ceil(batch_size) as f64;
        Some(Descent {
            optimizer: settings.optimizer.unwrap_or(defaults.optimizer),
            learning_rate,
            schedule,
            batch_size,
            epochs,
            weight_decay: (settings.weight_decay).unwrap_or_else(|| {
                defaults::weight_decay(self.kinds.definition, learning_rate, rates)
            }),
            dropout: match self.kinds.definition.takes_dropout {
                true => settings.dropout.unwrap_or(defaults.dropout),
                false => 0.0,
            },
            has_patience: settings.patience.is_some(),
        })
    }
}
