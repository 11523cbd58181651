//! Training one model outside a run: to save it, or to look at it again.

use super::fit::Fit;
use super::job::{Halt, Job};
use super::needs::{self, MemoryNeeds};
use super::{FitId, FitRecord};
use crate::config::{Experiment, ModelPlan};
use crate::error::{Error, Result, fail};
use crate::memory::Claim;
use crate::model::Trained;
use crate::words::message;

/// Is told how far the work is, from 0 to 1, and says whether to give up.
pub type Watch<'a> = &'a (dyn Fn(f64) -> bool + Sync);

/// Another processor may round differently by this much.
const SAME_SCORE: f64 = 1e-4;

fn explain(name: &str, halt: Halt) -> Error {
    Error::new(match halt {
        Halt::Cancelled => message!("model-cancelled", name),
        Halt::Diverged(cause) => message!("model-diverged", name, cause),
        Halt::Failed(cause) => message!("model-failed", name, cause),
    })
}

fn train(fit: &mut Fit, claim: &Claim, watch: Watch) -> Result<(), Halt> {
    while !fit.advance(1.0, &|| true)? {
        if claim.is_short {
            needs::check(fit.model_bytes())?;
        }
        if watch(fit.progress()) {
            return Err(Halt::Cancelled);
        }
    }
    fit.conclude(&|| watch(1.0))
}

fn check_is_trained(model: &ModelPlan) -> Result<()> {
    match model.is_outside() {
        true => fail!("outside-has-no-model", name = model.name),
        false => Ok(()),
    }
}

fn copy_of(fit: &Fit) -> Result<Trained, Halt> {
    needs::check(fit.model_bytes()).map(|()| fit.snapshot())
}

/// Trains a finished fit again. A model that no longer scores as `record` says is refused, since
/// its pictures would not be of the results beside them.
pub fn refit(experiment: &Experiment, record: &FitRecord, watch: Watch) -> Result<Trained> {
    let model = &experiment.models[record.id.model];
    check_is_trained(model)?;
    let (name, needs) = (&model.name, MemoryNeeds::of(experiment, model).with_copy());
    let again = || {
        let claim = needs::claim(&[needs], &|| watch(0.0))?;
        let mut fit = Fit::start(
            Job::new(experiment, record.id),
            record.id,
            &|| watch(0.0),
            &|_| (),
        )?;
        fit.keep_history();
        train(&mut fit, &claim, watch)?;
        needs::check(needs.scoring)?;
        fit.score_test_rows(&|| watch(1.0))?;
        Ok((copy_of(&fit)?, fit.record))
    };
    let (trained, again) = again().map_err(|halt| explain(name, halt))?;
    let [now, then] = [&again, record].map(|fit| fit.test.get(&experiment.ranking));
    let is_same = now
        .zip(then)
        .is_none_or(|(now, then)| (now - then).abs() <= SAME_SCORE);
    if !is_same || again.tested.rows != record.tested.rows {
        fail!("refit-differs", name);
    }
    Ok(trained)
}

/// Trains a model on every row of `data.source`.
pub fn train_on_all_rows(experiment: &Experiment, model: usize, watch: Watch) -> Result<Trained> {
    let alone = experiment.without_test_file()?;
    let experiment = alone.as_ref().unwrap_or(experiment);
    let id = FitId { model, split: 0 };
    let job = Job {
        split: None,
        ..Job::new(experiment, id)
    };
    let plan = &experiment.models[model];
    check_is_trained(plan)?;
    let mut needs =
        MemoryNeeds::learning_from(experiment.data.own_rows, experiment, plan).with_copy();
    needs.scoring = 0;
    let trained = needs::claim(&[needs], &|| watch(0.0)).and_then(|claim| {
        let mut fit = Fit::start(job, id, &|| watch(0.0), &|_| ())?;
        train(&mut fit, &claim, watch)?;
        copy_of(&fit)
    });
    trained.map_err(|halt| explain(&plan.name, halt))
}
