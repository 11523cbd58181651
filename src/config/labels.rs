//! What an experiment may ask of data that lacks some labels, or all.

use super::ModelPlan;
use super::file::ExperimentFile;
use crate::data::{Dataset, Order, Task};
use crate::error::{Error, Result};
use crate::notice::{Code, Notice};
use crate::words::{counted, message, names};

pub fn check(file: &ExperimentFile, data: &Dataset) -> Result<()> {
    let hides_labels = !file.evaluation.labelled_rows.is_empty();
    let (section, key) = match file.data.order {
        Order::Shuffled if hides_labels => ("evaluation", "labelled_rows"),
        Order::Shuffled => return Ok(()),
        _ => ("data", "order"),
    };
    match data.task() {
        Task::None => Err(Error::new(message!("key-needs-labels", key))
            .under(key)
            .under(section)),
        _ => Ok(()),
    }
}

/// Rows with an empty target are not simply dropped if a model learns from them.
pub fn note_unlabelled_rows(data: &Dataset, models: &[ModelPlan], notices: &mut Vec<Notice>) {
    let reads =
        |model: &&ModelPlan| model.problem.unlabelled_rows > 0 && model.reads_unlabelled_rows();
    let mut readers = Vec::from_iter(models.iter().filter(reads).map(|model| &model.entry_name));
    readers.dedup();
    if data.unlabelled_rows() > 0 && !readers.is_empty() {
        let (rows, target) = (counted("rows", data.unlabelled_rows()), data.target_name());
        let message = message!("unlabelled-rows-used", rows, target, names = names(readers));
        // That notice also says which words were taken for an empty cell.
        let has_words = !data.table.columns[data.target].missing_words.is_empty();
        notices.retain(|notice| notice.code != Code::DroppedRows || has_words);
        notices.push(Notice::new(Code::UnlabelledRows, message).about(target));
    }
}
