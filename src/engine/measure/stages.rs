//! The test scores after each stage of `order: by_class`.

use super::Trial;
use crate::data::Stages;
use crate::engine::FitRecord;
use crate::engine::job::{Halt, Scored, Stop};
use crate::engine::stage_table::{self, StageScores};
use crate::engine::training::Training;
use crate::model::predict_rows;

pub fn measure(trial: &Trial, record: &mut FitRecord) -> Result<(), Halt> {
    let (training, test) = (trial.training, trial.test);
    let Some(stages) = stage_table::tabled(trial.job.experiment) else {
        return Ok(());
    };
    record.stages = trial.earlier_stages(stages, test, trial.stop)?;
    // Earlier stages had no calibration or threshold, which must not pass for forgetting.
    let plain = (training.decision.changes_answers()).then(|| {
        predict_rows(
            &*training.learner,
            &training.encoder,
            test.samples.x.view(),
            trial.stop,
        )
        .ok_or(Halt::Cancelled)
    });
    let last = plain.transpose()?;
    (record.stages).push(stage_table::score(
        stages,
        last.as_ref().unwrap_or(trial.answers),
        &test.truth,
    ));
    Ok(())
}

impl Trial<'_> {
    /// The scores after each stage but the last. A stage with no training rows changes nothing, and a
    /// method that takes all rows at once is trained afresh on those so far.
    fn earlier_stages(
        &self,
        stages: Stages,
        test: &Scored,
        stop: Stop,
    ) -> Result<Vec<StageScores>, Halt> {
        let (job, count) = (self.job, stages.count(&test.truth));
        let mut table: Vec<StageScores> = Vec::new();
        for stage in 0..count - 1 {
            let known = stages.up_to(stage, &job.experiment.data.targets, self.train_rows);
            let scores = match &self.training.stage_table {
                _ if known.is_empty() => None,
                Some(own) => own
                    .scores
                    .iter()
                    .find(|(own, _)| *own == stage)
                    .map(|(_, scores)| scores.clone()),
                None => {
                    let anew =
                        Training::start(job, &self.training.method, &known)?.complete(stop)?;
                    let answers = anew.predict(&job.encode(&anew.encoder, self.test_rows), stop)?;
                    Some(stage_table::score(stages, &answers, &test.truth))
                }
            };
            table.push(
                scores
                    .or(table.last().cloned())
                    .unwrap_or(vec![None; count]),
            );
        }
        Ok(table)
    }
}
