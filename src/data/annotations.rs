//! The columns that a file keeps beside its matrix, such as `obs` in an `.h5ad` file. They hold the
//! target and the groups, and often clusters that would give the target away.

use super::{DataSpec, NameIndex, Named, Origin, Table, columns};
use crate::error::{Error, Result};
use crate::limits;
use crate::notice::{Code, Notice};
use crate::words::{message, names};

const LABEL_WORDS: [&str; 10] = [
    "type",
    "types",
    "celltype",
    "label",
    "labels",
    "class",
    "annotation",
    "target",
    "y",
    "tipo",
];

/// What an annotation is called where a gene has its name.
pub fn beside_gene(name: &str) -> String {
    format!("obs.{name}")
}

/// The column that `target` or `group` names. Of an annotation and a gene, they mean the annotation.
pub fn find(table: &Table, index: &NameIndex, name: &str) -> Result<usize> {
    let renamed = (table.origin == Origin::Cells).then(|| index.get(&beside_gene(name)));
    renamed
        .flatten()
        .map_or_else(|| index.find(name, Named::Column), Ok)
}

/// The annotation to predict when the experiment names none: the last that is named like a label,
/// or else the last with classes. If there was a choice, a notice says so.
pub fn default_target(
    table: &Table,
    spec: &DataSpec,
    is_free: impl Fn(usize) -> bool,
    notices: &mut Vec<Notice>,
) -> Result<Option<usize>> {
    if spec.target.is_some() || spec.labels.is_some() {
        return Ok(None);
    }
    let candidates: Vec<usize> = (0..table.columns.len())
        .filter(|&i| table.columns[i].is_annotation && !table.columns[i].names_rows && is_free(i))
        .collect();
    let name = |i: usize| table.columns[i].name.as_str();
    let likelihood = |&i: &usize| {
        let levels = table.columns[i].levels.as_ref().map(Vec::len);
        let has_classes = levels.map(|count| (2..=limits::CLASSES.most).contains(&count));
        let is_named = (columns::words(name(i)).iter()).any(|w| LABEL_WORDS.contains(&w.as_str()));
        (has_classes != Some(false), is_named, has_classes.is_some())
    };
    let Some(target) = candidates.iter().copied().max_by_key(likelihood) else {
        if table.origin == Origin::Cells {
            let problem = message!("cells-without-labels", source = &*spec.source);
            let read = notices.iter().find(|notice| notice.code == Code::Layout);
            let error = Error::new(problem).with_remedy(read.map(|own| own.message.clone()));
            return Err(error.under("source"));
        }
        return Ok(None);
    };
    if candidates.len() > 1 {
        let others = candidates.iter().filter(|&&i| i != target);
        let (name, names) = (name(target), names(others.map(|&i| name(i))));
        let message = message!("annotation-as-target", name, names);
        notices.push(Notice::new(Code::Layout, message).about(name));
    }
    Ok(Some(target))
}
