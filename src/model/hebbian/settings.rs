//! The keys of the four Hebbian methods.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::direct::Direct;
use super::grid::{Empty, Grid, Rounding, Spacing};
use super::rule::{Constants, Rule};
use super::tiles::{self, AxesKind, Tiles};
use super::{Hebbian, Synapses};
use crate::data::{Samples, one_or_many};
use crate::error::{Result, fail};
use crate::limits;
use crate::model::method::{Settings, check_count, check_epochs, check_positive, check_share};
use crate::model::{Learner, Outline, Problem, Schedule, Tensors};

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
        }

        impl Settings for $name {
            fn check(&self, problem: &Problem) -> Result<()> {
                check_rule(self.constants(1.0), problem)?;
                check_epochs(self.epochs)?;
                self.check_own(problem)
            }

            fn schedule(&self) -> Schedule {
                Schedule::row_by_row(self.epochs)
            }

            fn outline(&self, problem: &Problem, rows: usize) -> Outline {
                let (shape, neurons, bytes_each) = self.neurons(problem, rows);
                let parameters = neurons * problem.outputs();
                let shape = format!("{shape} → {}", problem.outputs());
                Outline { shape, parameters, grows: bytes_each > 0, training_bytes: 4 * parameters + neurons * bytes_each }
            }

            fn build(&self, data: &Samples, seed: u64) -> Box<dyn Learner> {
                let problem = Problem::of(data);
                let mut synapses = Synapses::new(self.constants(self.three_factor_rate(&problem)), problem.outputs());
                Hebbian::start(self.represent(data, &mut synapses, seed), synapses, data.rows())
            }

            fn load(&self, problem: &Problem, tensors: &Tensors) -> Result<Box<dyn Learner>> {
                let synapses = Synapses::load(self.constants(self.three_factor_rate(problem)), problem.outputs(), tensors)?;
                Hebbian::restore(self.restore(problem, synapses.neurons(), tensors)?, synapses, tensors)
            }

            fn caveat(&self) -> Option<&'static str> {
                (self.rule == Rule::ThreeFactor).then_some("learns from an error signal (the delta rule), so it is not plain Hebbian learning")
            }
        }
    };
}

/// What sets one Hebbian method apart from the others.
trait Kind {
    type Neurons: super::Representation;

    fn check_own(&self, _: &Problem) -> Result<()> {
        Ok(())
    }

    fn three_factor_rate(&self, _: &Problem) -> f64 {
        0.1
    }

    /// A description, the most neurons there can be, and the bytes it takes to find each one.
    fn neurons(&self, problem: &Problem, rows: usize) -> (String, usize, usize);
    fn represent(&self, data: &Samples, synapses: &mut Synapses, seed: u64) -> Self::Neurons;
    fn restore(
        &self,
        problem: &Problem,
        neurons: usize,
        tensors: &Tensors,
    ) -> Result<Self::Neurons>;
}

fn check_rule(constants: Constants, problem: &Problem) -> Result<()> {
    if problem.classes.is_none() && !matches!(constants.rule, Rule::Hebb | Rule::ThreeFactor) {
        fail!("rule" => "this rule needs classes; for regression use `hebb` or `three_factor`");
    }
    if constants.tau <= 1.0 {
        fail!("tau" => "`tau` must be above 1");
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

    fn neurons(&self, problem: &Problem, _: usize) -> (String, usize, usize) {
        (problem.inputs.to_string(), problem.inputs, 0)
    }

    fn represent(&self, data: &Samples, synapses: &mut Synapses, _: u64) -> Direct {
        (0..data.x.ncols()).for_each(|_| _ = synapses.add_neuron());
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

    fn neurons(&self, problem: &Problem, rows: usize) -> (String, usize, usize) {
        (
            format!("{} → distinct inputs", problem.inputs),
            rows,
            4 * problem.inputs + 32,
        )
    }

    fn represent(&self, data: &Samples, _: &mut Synapses, _: u64) -> Grid {
        Grid::new(Spacing::Exact, Empty::Abstain, data.x.ncols())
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
    type Neurons = Grid;

    fn check_own(&self, _: &Problem) -> Result<()> {
        check_positive("s", self.s)
    }

    fn neurons(&self, problem: &Problem, rows: usize) -> (String, usize, usize) {
        (
            format!("{} → cells of side 1/{}", problem.inputs, self.s),
            rows,
            4 * problem.inputs + 32,
        )
    }

    fn represent(&self, data: &Samples, _: &mut Synapses, _: u64) -> Grid {
        self.grid(data.x.ncols())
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
    type Neurons = Tiles;

    fn check_own(&self, problem: &Problem) -> Result<()> {
        check_count("grids", self.grids.unwrap_or(1), 100_000)?;
        check_count(
            "axes_per_grid",
            self.axes_per_grid.unwrap_or(1),
            tiles::MOST_AXES_PER_GRID,
        )?;
        if !(1..=2).contains(&self.s.len()) || !self.s.is_sorted() {
            fail!("s" => "`s` must be a number, or a range such as [0.1, 0.3]");
        }
        if self.axes == AxesKind::Edges && problem.image.is_none() {
            fail!("axes" => "`edges` needs images; set `data.shape` if the features are pixels");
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

    fn neurons(&self, problem: &Problem, rows: usize) -> (String, usize, usize) {
        let grids = self.grid_count(problem, rows);
        let room = tiles::room(grids, 4 * problem.outputs());
        (
            format!("{} → {} grids", problem.inputs, crate::text::count(grids)),
            grids * rows.min(room),
            tiles::BYTES_PER_SLOT,
        )
    }

    fn represent(&self, data: &Samples, _: &mut Synapses, seed: u64) -> Tiles {
        Tiles::fit(self, data, seed)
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
