//! `hebb`: the features themselves are the neurons.

use ndarray::ArrayView2;

use super::rule::Rule;
use super::{OwnShare, ReadOut, Representation, Synapses, answer_each};
use crate::data::Samples;
use crate::model::Tensors;
use crate::score::{Answer, Predictions};

#[derive(Clone)]
pub struct Direct;

impl Representation for Direct {
    const HAS_CELLS: bool = false;

    fn work_per_row(&self, synapses: &Synapses) -> usize {
        synapses.neurons() * synapses.outputs()
    }

    fn learn(&mut self, synapses: &mut Synapses, data: &Samples, rows: &[usize]) {
        for &row in rows {
            synapses.learn(
                (0..).zip(data.row(row)).map(|(neuron, &x)| (neuron, x, x)),
                &data.y,
                row,
            );
        }
    }

    fn outputs(
        &self,
        synapses: &Synapses,
        x: ArrayView2<f32>,
        _: Option<&[OwnShare]>,
    ) -> Predictions {
        answer_each(x.nrows(), synapses, |row, outputs| {
            synapses.sum((0..).zip(x.row(row).iter().copied()), outputs);
            Answer::Covered
        })
    }

    fn read_out(&self, synapses: &Synapses) -> ReadOut {
        if synapses.outputs() == 1 && synapses.rule() == Rule::ThreeFactor {
            ReadOut::Ready
        } else {
            ReadOut::Tempered
        }
    }

    fn save(&self, _: &mut Tensors) {}
}
