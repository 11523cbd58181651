//! A model's answers when its test rows exchange the values of one feature.

use std::ops::Range;

use ndarray::{Array2, Axis, s};

use super::first_layer::FirstLayer;
use crate::engine::job::{Halt, Stop};
use crate::engine::training::Training;
use crate::model::{Problem, rows_at_once};
use crate::score::Predictions;

pub struct Shuffler<'a> {
    training: &'a Training,
    stop: Stop<'a>,
    pub x: Array2<f32>,
    /// With nothing shuffled.
    pub answers: Predictions,
    /// The model's first layer, if it can be cut there, and each row's sums in it.
    first: Option<(FirstLayer, Array2<f32>)>,
}

impl<'a> Shuffler<'a> {
    pub fn new(
        training: &'a Training,
        stop: Stop<'a>,
        x: Array2<f32>,
        mut answers: Predictions,
    ) -> Result<Self, Halt> {
        let problem = Problem::encoded_by(&training.encoder);
        let sample = x.slice(s![..x.nrows().min(rows_at_once(x.ncols())), ..]);
        let first = FirstLayer::of(&training.method, &*training.learner, &problem, sample);
        let first = first.map(|first| {
            let sums = x.dot(&first.weights);
            (first, sums)
        });
        if let Some((first, sums)) = &first {
            // The halves round differently, which must not pass for the effect of a shuffle.
            answers = training.answer_by(&*first.rest, sums.view(), stop)?;
        }
        Ok(Self {
            training,
            stop,
            x,
            answers,
            first,
        })
    }

    /// The answers when each row takes `inputs` from the row that `order` names. In sparse data
    /// this changes few rows, and only those are asked again.
    pub fn shuffled(&mut self, inputs: Range<usize>, order: &[usize]) -> Result<Predictions, Halt> {
        let (training, columns) = (self.training, s![.., inputs.clone()]);
        let own = self.x.slice(columns).to_owned();
        let taken = own.select(Axis(0), order);
        let changed =
            Vec::from_iter((0..own.nrows()).filter(|&row| own.row(row) != taken.row(row)));
        let mut answers = self.answers.clone();
        if let Some((first, sums)) = &self.first {
            let change = (taken - own).select(Axis(0), &changed);
            let mut sums = sums.select(Axis(0), &changed);
            for (change, input) in change.columns().into_iter().zip(inputs) {
                for (mut sums, &change) in sums.rows_mut().into_iter().zip(change) {
                    sums.scaled_add(change, &first.weights.row(input));
                }
            }
            let again = training.answer_by(&*first.rest, sums.view(), self.stop)?;
            answers.replace(&changed, &again);
            return Ok(answers);
        }
        self.x.slice_mut(columns).assign(&taken);
        // Copying a row takes time for every column, though a forest reads only a few of them.
        if 2 * changed.len() > own.nrows() {
            answers = training.answer(self.x.view(), self.stop)?;
        } else {
            for rows in changed.chunks(rows_at_once(self.x.ncols())) {
                let spoiled = self.x.select(Axis(0), rows);
                answers.replace(rows, &training.answer(spoiled.view(), self.stop)?);
            }
        }
        self.x.slice_mut(columns).assign(&own);
        Ok(answers)
    }
}
