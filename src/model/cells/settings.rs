//! The keys of the four Hebbian methods.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::direct::Direct;
use super::grid::{Empty, Grid, Rounding, Spacing};
use super::rule::{Constants, Rule};
use super::tiles::{self, AxesKind, Tiles};
use super::{Hebbian, Representation, Synapses};
use crate::data::Inputs;
use crate::data::lists::one_or_many;
use crate::error::{Result, fail};
use crate::limits;
use crate::model::settings::{Settings, check_count, check_epochs, check_positive, check_share};
use crate::model::{
    Cost, ErrorSignal, Learner, Learning, Need, Needs, Outline, Phase, PhaseKind, Problem, Tensors,
    UnusedKey,
};
use crate::words::{Message, joined, message};

/// Declares a method's own keys beside those of the rule. Serde's `flatten` would do, but it
/// cannot refuse unknown keys.
macro_rules! hebbian_settings {
    ($name:ident { $($(#[$meta:meta])* $field:ident: $kind:ty = $default:expr,)* }) => {
        #[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$meta])* pub $field: $kind,)*
            /// `three_factor` uses an error signal: it is the delta rule, not plain Hebbian learning.
            pub rule: Rule,
            /// Default: 1, or 0.1 for `three_factor`; `tiles` sets its own.
            pub learning_rate: Option<f64>,
            /// The decay of Oja's rule, from 0 to below 1.
            pub beta: f64,
            /// The rows over which BCM's threshold averages; above 1.
            pub tau: f64,
            /// The passes over the rows.
            pub epochs: usize,
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* rule: Rule::Hebb, learning_rate: None, beta: 0.01, tau: 100.0, epochs: 1 }
            }
        }

        impl $name {
            fn constants(&self, three_factor_rate: f64) -> Constants {
                let default_rate = if self.rule == Rule::ThreeFactor { three_factor_rate } else { 1.0 };
                Constants { rule: self.rule, rate: self.learning_rate.unwrap_or(default_rate) as f32, beta: self.beta, tau: self.tau }
            }

            pub(super) fn untrained(&self, problem: &Problem, rows: usize, seed: u64) -> Hebbian<<Self as Kind>::Neurons> {
                let mut synapses = Synapses::new(self.constants(self.three_factor_rate(problem)), problem.outputs());
                Hebbian::start(self.represent(problem, &mut synapses, seed), synapses, rows)
            }

            pub(super) fn loaded(&self, problem: &Problem, tensors: &Tensors) -> Result<Hebbian<<Self as Kind>::Neurons>> {
                let synapses = Synapses::load(self.constants(self.three_factor_rate(problem)), problem.outputs(), tensors)?;
                Hebbian::restore(self.restore(problem, synapses.neurons(), tensors)?, synapses, tensors)
            }
        }

        impl Settings for $name {
            fn check(&self, problem: &Problem) -> Result<()> {
                check_rule(self.constants(1.0), problem)?;
                check_epochs(self.epochs)?;
                self.check_own(problem)
            }

            fn schedule(&self, _: &Problem, _: usize) -> Vec<Phase> {
                schedule::<Self>(self.epochs)
            }

            fn learning(&self, _: &Problem, _: usize) -> Learning {
                let error_signal = if self.rule == Rule::ThreeFactor { ErrorSignal::Readout } else { ErrorSignal::None };
                Learning { error_signal, labels_shape_features: self.fits_axes_with_labels(), passes: self.epochs, ..Learning::NOTHING }
                    .needing(self.needs())
            }

            fn unused_keys(&self, _: &Problem) -> Vec<UnusedKey> {
                let keys = [("beta", Rule::Oja, "rule: oja"), ("tau", Rule::Bcm, "rule: bcm")];
                (keys.into_iter().filter(|&(_, rule, _)| rule != self.rule))
                    .map(|(key, _, setting)| UnusedKey::new(key, message!("unused-only-for", setting)))
                    .collect()
            }

            fn streaming(&self, _: &Problem) -> crate::model::Streaming {
                crate::model::Streaming::AfterSample
            }

            fn has_learning_rate(&self) -> bool {
                true
            }

            fn has_cell_size(&self) -> bool {
                <Self as Kind>::HAS_CELL_SIZE
            }

            fn uses_delta_rule(&self) -> bool {
                self.rule == Rule::ThreeFactor
            }

            /// The other rules keep running averages of the labels, in which a weight has no one meaning.
            fn can_weigh_classes(&self) -> bool {
                matches!(self.rule, Rule::Hebb | Rule::ThreeFactor)
            }

            fn inputs(&self) -> Inputs {
                <Self as Kind>::INPUTS
            }

            fn outline(&self, problem: &Problem, rows: usize) -> Outline {
                self.size(problem, rows).outline(problem, rows * self.epochs)
            }

            fn build(&self, problem: &Problem, rows: usize, seed: u64) -> Result<Box<dyn Learner>> {
                Ok(Box::new(self.untrained(problem, rows, seed)))
            }

            fn load(&self, problem: &Problem, tensors: &Tensors) -> Result<Box<dyn Learner>> {
                Ok(Box::new(self.loaded(problem, tensors)?))
            }
        }
    };
}

fn schedule<K: Kind>(epochs: usize) -> Vec<Phase> {
    let steps = K::Neurons::PREPARATIONS;
    let axes = (steps > 0).then(|| Phase::steps(PhaseKind::Axes, steps));
    let learning = [
        Phase::epochs(epochs, Some(1)),
        Phase::steps(PhaseKind::Solving, 1),
    ];
    axes.into_iter().chain(learning).collect()
}

/// How large a representation can become.
pub(super) struct Size {
    shape: Message,
    neurons: usize,
    /// What it takes to find a neuron; 0 if all of them exist from the start.
    bytes_each: usize,
    work_per_row: usize,
}

impl Size {
    fn of_one_grid(shape: Message, problem: &Problem, rows: usize) -> Self {
        Self {
            shape,
            neurons: rows,
            bytes_each: 4 * problem.inputs + 32,
            work_per_row: problem.inputs + problem.outputs(),
        }
    }

    fn outline(self, problem: &Problem, rows_learned: usize) -> Outline {
        let parameters = self.neurons * problem.outputs();
        let bytes = 4 * parameters + self.neurons * self.bytes_each;
        Outline {
            shape: joined([self.shape, Message::verbatim(problem.outputs())], " → "),
            cost: Cost {
                parameters,
                bytes,
                work_per_row: self.work_per_row,
            },
            grows: self.bytes_each > 0,
            training_bytes: bytes,
            training_work: self.work_per_row as f64 * rows_learned as f64,
        }
    }
}

/// What sets one Hebbian method apart from the others.
pub(super) trait Kind {
    type Neurons: Representation;
    const INPUTS: Inputs = Inputs::Centred;
    const HAS_CELL_SIZE: bool = false;

    fn check_own(&self, _: &Problem) -> Result<()> {
        Ok(())
    }

    fn three_factor_rate(&self, _: &Problem) -> f64 {
        0.1
    }

    fn fits_axes_with_labels(&self) -> bool {
        false
    }

    fn needs(&self) -> Needs {
        Needs::NONE
    }

    fn size(&self, problem: &Problem, rows: usize) -> Size;

    fn represent(&self, problem: &Problem, synapses: &mut Synapses, seed: u64) -> Self::Neurons;
    fn restore(
        &self,
        problem: &Problem,
        neurons: usize,
        tensors: &Tensors,
    ) -> Result<Self::Neurons>;
}

fn check_rule(constants: Constants, problem: &Problem) -> Result<()> {
    if problem.classes.is_none() && !matches!(constants.rule, Rule::Hebb | Rule::ThreeFactor) {
        fail!("rule" => "rule-needs-classes");
    }
    if constants.tau <= 1.0 {
        fail!("tau" => "tau-too-small");
    }
    check_share("beta", constants.beta)?;
    check_positive("learning_rate", constants.rate.into())
}

hebbian_settings!(HebbSettings {});

impl Kind for HebbSettings {
    type Neurons = Direct;

    fn check_own(&self, problem: &Problem) -> Result<()> {
        limits::PARAMETERS.check(problem.inputs * problem.outputs())
    }

    fn size(&self, problem: &Problem, _: usize) -> Size {
        Size {
            shape: Message::verbatim(problem.inputs),
            neurons: problem.inputs,
            bytes_each: 0,
            work_per_row: problem.inputs * problem.outputs(),
        }
    }

    fn represent(&self, problem: &Problem, synapses: &mut Synapses, _: u64) -> Direct {
        (0..problem.inputs).for_each(|_| _ = synapses.add_neuron());
        Direct
    }

    fn restore(&self, problem: &Problem, _: usize, tensors: &Tensors) -> Result<Direct> {
        tensors
            .vector::<f32>("visits", problem.inputs)
            .map(|_| Direct)
    }
}

hebbian_settings!(LookupSettings {});

impl Kind for LookupSettings {
    type Neurons = Grid;

    /// Each distinct row gets a neuron of its own.
    fn needs(&self) -> Needs {
        Needs::of(&[Need::StoredRows])
    }

    fn size(&self, problem: &Problem, rows: usize) -> Size {
        let shape = message!("shape-lookup", inputs = problem.inputs.to_string());
        Size::of_one_grid(shape, problem, rows)
    }

    fn represent(&self, problem: &Problem, _: &mut Synapses, _: u64) -> Grid {
        Grid::new(Spacing::Exact, Empty::Abstain, problem.inputs)
    }

    fn restore(&self, problem: &Problem, neurons: usize, tensors: &Tensors) -> Result<Grid> {
        Grid::new(Spacing::Exact, Empty::Abstain, problem.inputs).load(neurons, tensors)
    }
}

hebbian_settings!(McellsSettings {
    /// Cells per unit of each scaled feature: a cell's side is 1/s.
    s: f64 = 2.0,
    /// The paper rounds `toward_zero`, which makes the middle cell twice as wide.
    rounding: Rounding = Rounding::Floor,
    /// What a cell that no training row reached answers.
    empty: Empty = Empty::Abstain,
});

impl McellsSettings {
    fn grid(&self, axes: usize) -> Grid {
        Grid::new(
            Spacing::Regular(self.s as f32, self.rounding),
            self.empty,
            axes,
        )
    }
}

impl Kind for McellsSettings {
    const HAS_CELL_SIZE: bool = true;
    type Neurons = Grid;

    fn check_own(&self, _: &Problem) -> Result<()> {
        check_positive("s", self.s)
    }

    fn size(&self, problem: &Problem, rows: usize) -> Size {
        let shape = message!(
            "shape-mcells",
            inputs = problem.inputs.to_string(),
            s = self.s.to_string()
        );
        Size::of_one_grid(shape, problem, rows)
    }

    fn represent(&self, problem: &Problem, _: &mut Synapses, _: u64) -> Grid {
        self.grid(problem.inputs)
    }

    fn restore(&self, problem: &Problem, neurons: usize, tensors: &Tensors) -> Result<Grid> {
        self.grid(problem.inputs).load(neurons, tensors)
    }
}

hebbian_settings!(TilesSettings {
    /// Default: 512 for images; for tables 1,024, falling to 128 as rows grow.
    grids: Option<usize> = None,
    /// Default: each grid takes axes until its cells are fine enough for the number of rows.
    axes_per_grid: Option<usize> = None,
    /// Cells per standard deviation of an axis: a number, or a range [low, high] to draw from.
    #[serde(deserialize_with = "one_or_many")]
    s: Vec<f64> = vec![0.1, 0.3],
    /// `auto` fits axes to the training rows and their labels; `raw` and `edges` read no labels.
    axes: AxesKind = AxesKind::Auto,
});

impl Kind for TilesSettings {
    const HAS_CELL_SIZE: bool = true;
    type Neurons = Tiles;
    /// Its edge features take the square roots of pixels.
    const INPUTS: Inputs = Inputs::Brightness;

    fn check_own(&self, problem: &Problem) -> Result<()> {
        check_count("grids", self.grids.unwrap_or(1), 100_000)?;
        check_count(
            "axes_per_grid",
            self.axes_per_grid.unwrap_or(1),
            tiles::MAX_AXES_PER_GRID,
        )?;
        if !(1..=2).contains(&self.s.len()) || !self.s.is_sorted() {
            fail!("s" => "s-not-a-range");
        }
        if self.axes == AxesKind::Edges && problem.image.is_none() {
            fail!("axes" => "edges-need-images");
        }
        self.s.iter().try_for_each(|&s| check_positive("s", s))
    }

    fn three_factor_rate(&self, problem: &Problem) -> f64 {
        if problem.classes.is_some() {
            10.0
        } else {
            1.5 / (self.epochs as f64).sqrt()
        }
    }

    fn fits_axes_with_labels(&self) -> bool {
        self.axes == AxesKind::Auto
    }

    /// Its own axes include principal components, and discriminants that are solved for.
    fn needs(&self) -> Needs {
        let is_fitted = self.axes == AxesKind::Auto;
        Needs::NONE
            .with(Need::Whitening, is_fitted)
            .with(Need::Solve, is_fitted)
    }

    fn size(&self, problem: &Problem, rows: usize) -> Size {
        let grids = self.grid_count(problem, rows);
        Size {
            shape: message!("shape-tiles", inputs = problem.inputs.to_string(), grids),
            neurons: grids * rows.min(tiles::room(grids, 4 * problem.outputs())),
            bytes_each: tiles::BYTES_PER_SLOT,
            work_per_row: tiles::work_per_row(grids, problem.outputs()),
        }
    }

    fn represent(&self, _: &Problem, _: &mut Synapses, seed: u64) -> Tiles {
        Tiles::new(self, seed)
    }

    fn restore(&self, problem: &Problem, neurons: usize, tensors: &Tensors) -> Result<Tiles> {
        Tiles::load(self, problem, neurons, tensors)
    }
}

impl TilesSettings {
    pub(super) fn grid_count(&self, problem: &Problem, rows: usize) -> usize {
        self.grids.unwrap_or(if problem.image.is_some() {
            512
        } else {
            (8_000_000 / rows.max(1)).clamp(128, 1024)
        })
    }
}
