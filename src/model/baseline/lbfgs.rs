//! L-BFGS, one iteration at a time.

use std::collections::VecDeque;

use ndarray::Array2;

const MEMORY: usize = 10;
const TOLERANCE: f64 = 1e-6;

type Point = Array2<f64>;

#[derive(Clone, Default)]
pub struct Lbfgs {
    /// The loss and gradient at the current point.
    here: Option<(f64, Point)>,
    /// Recent steps, each with the change in the gradient that it caused.
    history: VecDeque<(Point, Point)>,
}

fn inner(a: &Point, b: &Point) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Lbfgs {
    /// Moves `point` downhill, and returns false once it cannot.
    pub fn step(&mut self, point: &mut Point, objective: impl Fn(&Point) -> (f64, Point)) -> bool {
        let (loss, gradient) = self.here.take().unwrap_or_else(|| objective(point));
        let mut step = self.direction(&gradient);
        for _ in 0..60 {
            let trial = &*point + &step;
            let (new_loss, new_gradient) = objective(&trial);
            if new_loss < loss + 1e-4 * inner(&step, &gradient) {
                let change = &new_gradient - &gradient;
                if inner(&step, &change) > 0.0 {
                    self.history.truncate(MEMORY - 1);
                    self.history.push_front((step, change));
                }
                let is_steep = new_gradient.iter().any(|slope| slope.abs() > TOLERANCE);
                (*point, self.here) = (trial, Some((new_loss, new_gradient)));
                return is_steep && loss - new_loss > 1e-12 * loss;
            }
            step *= 0.5;
        }
        false
    }

    fn direction(&self, gradient: &Point) -> Point {
        let mut direction = -gradient;
        let mut shares = Vec::new();
        for (step, change) in &self.history {
            let share = inner(step, &direction) / inner(step, change);
            direction.scaled_add(-share, change);
            shares.push(share);
        }
        direction *= match self.history.front() {
            Some((step, change)) => inner(step, change) / inner(change, change),
            None => 1.0 / inner(gradient, gradient).sqrt().max(1.0),
        };
        for ((step, change), share) in self.history.iter().zip(shares).rev() {
            let correction = share - inner(change, &direction) / inner(step, change);
            direction.scaled_add(correction, step);
        }
        direction
    }
}
