//! A table whose columns have roles: target, features, groups, and those left out.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::cleaning::missing_codes;
use super::related::{Findings, TestNames};
use super::{
    DataSpec, ImageShape, LeftOut, Name, Reading, Table, Targets, Task, TestFile, annotations,
    audit, columns, format, logged, unlabelled,
};
use crate::error::{Error, Result, fail};
use crate::limits;
use crate::notice::{Code, Notice};
use crate::words::{counted, message, names};

/// A numeric target with at most this many whole values is taken for class labels.
const MAX_NUMERIC_CLASSES: usize = 20;

/// A wide table can earn the same warning for thousands of columns.
const MAX_NOTICES: usize = 25;

#[derive(Debug)]
pub struct Dataset {
    pub table: Table,
    pub features: Vec<usize>,
    pub target: usize,
    pub targets: Targets,
    pub group: Option<usize>,
    /// The columns that are not used, each with its reason.
    pub left_out: Vec<(usize, LeftOut)>,
    /// The columns that only name rows or their groups.
    pub ids: Vec<usize>,
    /// Each row's number among the data rows, from 1, counting those that were dropped.
    pub row_numbers: Vec<usize>,
    /// The rows of `data.source`; those of a separate test file follow them.
    pub own_rows: usize,
    /// Its rows whose target is empty, with the same columns.
    pub unlabelled: Option<Table>,
    pub reading: Arc<Reading>,
    /// Empty under `related: none`.
    pub related: Findings,
    pub(super) test_names: TestNames,
    pub notices: Vec<Notice>,
}

impl Dataset {
    /// Errors blame a key below `data` or `evaluation`.
    pub fn load(
        spec: &DataSpec,
        group: Option<&Name>,
        test: Option<&TestFile>,
        seeks_related: bool,
        folder: &Path,
        seed: u64,
    ) -> Result<Self> {
        let in_data = |error: Error| error.under("data");
        let mut reading = spec.clone();
        reading.categorical.extend(group.cloned());
        reading.target.take_if(|_| spec.asks_for_no_target());
        let mut table = format::load(&reading, folder, seed).map_err(in_data)?;
        let without_target = unlabelled::add_empty_target(&mut table, spec);
        let (has_target, spec) = (
            without_target.is_none(),
            without_target.as_ref().unwrap_or(spec),
        );
        let _stage =
            crate::system::progress::stage(message!("stage-checking", name = &*spec.source));
        // Row numbers, targets, and the search for related rows.
        crate::memory::check(table.rows() * 96).map_err(|error| in_data(error.under("source")))?;
        let (source, path) = (&*spec.source, format::locate(&spec.source, folder));
        if spec.hides_builtin {
            let message = message!("own-data-wins", source);
            table.notices.push(Notice::new(Code::Other, message));
        }
        if format::is_builtin(source) {
            table.notices.extend(
                path.exists()
                    .then(|| Notice::new(Code::Other, message!("builtin-wins", source))),
            );
        } else if path.is_dir() && table.image.is_some() && spec.labels.is_none() && has_target {
            format::check_class_folders(&table)
                .map_err(|error| in_data(error.within(source).under("source")))?;
        }
        let group = group
            .map(|name| annotations::find(&table, &table.index(), name))
            .transpose();
        let group = group.map_err(|error| error.under("group").under("evaluation"))?;
        let mut data = Self::assign_roles(table, spec, group).map_err(in_data)?;
        if !has_target {
            data.targets = Targets::Distances(Vec::new());
        }
        data.reading = Arc::new(Reading::of(&data, spec, data.image_shape(spec)));
        let (codes, mut suspects) = missing_codes::blank(&mut data, spec);
        if let Some(cleaning) = &mut data.table.cleaning {
            Arc::make_mut(cleaning).missing_codes = codes;
        }
        if let Some(test) = test {
            data.append(reading, test, folder, seed)
                .map_err(|mut error| {
                    error.key = vec!["evaluation".into(), "test".into()];
                    error
                })?;
            suspects = missing_codes::find(&data, spec);
        }
        data.read_rows(spec)?;
        if seeks_related && has_target {
            data.find_related(spec).map_err(in_data)?;
        }
        data.notices.extend(data.only_in_test_file());
        data.notices.extend(audit::notices(&data, &suspects));
        data.notices
            .sort_by_key(|notice| !notice.undermines_verdict);
        if data.notices.len() > MAX_NOTICES {
            let rest = data.notices.split_off(MAX_NOTICES - 1).len();
            data.notices.push(Notice::new(
                Code::Other,
                message!("more-notices", count = rest),
            ));
        }
        Ok(data)
    }

    /// Reads the targets, and gives the features their final types.
    fn read_rows(&mut self, spec: &DataSpec) -> Result<()> {
        let (in_data, has_target) = (
            |error: Error| error.under("data"),
            self.task() != Task::None,
        );
        if has_target && !spec.literal {
            self.set_unlabelled_rows_aside().map_err(in_data)?;
        }
        match has_target {
            true => self.drop_rows_without_target().map_err(in_data)?,
            false => self.row_numbers = (1..=self.rows()).collect(),
        }
        (self.check_groups()).map_err(|error| error.under("group").under("evaluation"))?;
        if !spec.literal {
            self.merge_spellings();
        }
        if has_target {
            self.read_targets(spec).map_err(in_data)?;
            self.leave_out_copies_of_target(spec);
        } else {
            self.targets = Targets::Distances(vec![0.0; self.rows()]);
        }
        (self
            .tidy_features(spec)
            .and_then(|()| self.tidy_unlabelled_rows(spec)))
        .map_err(in_data)
    }

    fn append(&mut self, spec: DataSpec, test: &TestFile, folder: &Path, seed: u64) -> Result<()> {
        let needed: Vec<usize> = self
            .features
            .iter()
            .copied()
            .chain((self.task() != Task::None).then_some(self.target))
            .chain(self.group)
            .collect();
        let mut other = format::load_test(spec, test, self, folder, seed.wrapping_add(1))?;
        self.notices.append(&mut other.notices);
        self.test_names = TestNames::of(self, &other);
        if let Some(cleaning) = &self.table.cleaning {
            cleaning.apply(&mut other);
        }
        self.table
            .append(other, &needed)
            .map_err(|error| error.within(&*test.source))
    }

    fn drop_rows_without_target(&mut self) -> Result<()> {
        let kept: Vec<usize> = (0..self.rows())
            .filter(|&row| !self.table.cell(row, self.target).is_nan())
            .collect();
        let dropped = self.rows() - kept.len();
        self.own_rows = kept.partition_point(|&row| row < self.own_rows);
        if self.own_rows < 2 {
            fail!("source" => "too-few-targets", name = self.target_name(), remedy = message!("choose-another-target"));
        }
        if dropped > 0 {
            let (rows, target) = (counted("rows", dropped), self.target_name());
            let message = match dropped > kept.len() {
                true => message!("most-rows-dropped", rows, target),
                false => message!("rows-dropped", rows, target),
            };
            let column = &self.table.columns[self.target];
            let words = names(&column.missing_words);
            let message = message.with_remedy(match column.levels {
                _ if column.missing_words.is_empty() => None,
                Some(_) => Some(message!("may-be-a-class", words)),
                None => Some(message!("may-be-a-class-among-numbers", words)),
            });
            self.notices
                .push(Notice::new(Code::DroppedRows, message).about(target));
            self.table.keep_rows(&kept);
        }
        self.row_numbers = kept.iter().map(|row| row + 1).collect();
        Ok(())
    }

    fn check_groups(&self) -> Result<()> {
        let Some(column) = self.group else {
            return Ok(());
        };
        let mut empty = (0..self.rows()).filter(|&row| self.table.cell(row, column).is_nan());
        match empty.next() {
            Some(first) => {
                let (name, rows) = (self.name(column), counted("rows", 1 + empty.count()));
                fail!(
                    "group-cell-empty",
                    name,
                    rows,
                    row = self.row_numbers[first]
                )
            }
            None => Ok(()),
        }
    }

    fn read_targets(&mut self, spec: &DataSpec) -> Result<()> {
        let name = self.target_name().to_string();
        let (levels, cells) = (
            &self.table.columns[self.target].levels,
            self.table.column(self.target),
        );
        // A test file has no say in the task.
        let own = cells.slice(ndarray::s![..self.own_rows]);
        let mut distinct = HashSet::new();
        let looks_like_classes = levels.is_some()
            || own.iter().all(|cell| {
                distinct.insert(cell.to_bits());
                cell.fract() == 0.0 && distinct.len() <= MAX_NUMERIC_CLASSES
            });
        // Zeros in front mark codes, however many there are, as long as they repeat.
        let digits = self.table.columns[self.target].padded_to.filter(|_| {
            let count = HashSet::<u32>::from_iter(own.iter().map(|cell| cell.to_bits())).len();
            !looks_like_classes && 2 * count <= own.len() && count <= limits::CLASSES.most
        });
        let are_classes = looks_like_classes || digits.is_some();
        if spec
            .task
            .map_or(!are_classes, |task| task == Task::Regression)
        {
            self.notices
                .extend(columns::tiny_notice(&name, cells.view()));
            let number = |level: &String| level.parse().ok().filter(|n: &f32| n.is_finite());
            let numbers: Option<Option<Vec<f32>>> = levels
                .as_ref()
                .map(|levels| levels.iter().map(number).collect());
            self.targets = Targets::Values(match numbers {
                None => cells.to_vec(),
                Some(Some(numbers)) => cells.iter().map(|&code| numbers[code as usize]).collect(),
                Some(None) => fail!("task" => "regression-of-text", name),
            });
            if spec.order == super::Order::ByClass {
                fail!("order" => "by-class-needs-classes", name);
            }
            return Ok(());
        }

        if levels.is_none()
            && cells
                .iter()
                .any(|cell| cell.abs() >= columns::LARGEST_EXACT)
        {
            fail!("target" => "target-too-many-digits", name);
        }
        self.table.make_text(self.target, spec.ignore_case);
        if let Some(digits) = digits {
            let levels = self.table.columns[self.target].levels.iter_mut().flatten();
            levels.for_each(|level| *level = format!("{level:0>digits$}"));
            self.table.notes.push(message!("padded-codes", name));
        }
        let count = self.classes().len();
        let remedy = message!("choose-another-target");
        if count < 2 {
            // What was dropped or lost in reading is then the likelier cause.
            let mut notices = self.notices.iter();
            let cause = notices.find(|notice| notice.column.as_ref() == Some(&name));
            let error = Error::new(message!("target-constant", name, remedy));
            return Err(error
                .with_remedy(cause.map(|n| n.message.clone()))
                .under("target"));
        }
        if count == self.rows() && count >= 10 {
            fail!("target" => "target-all-different", name, remedy);
        }
        if let Err(excess) = limits::CLASSES.check(count) {
            fail!("target" => "too-many-classes", name, count, excess, remedy);
        }
        self.notices
            .extend(columns::spelling_notice(&name, self.classes()));
        let labels = self
            .table
            .column(self.target)
            .iter()
            .map(|&code| code as u32)
            .collect();
        self.targets = Targets::Classes { labels, count };
        Ok(())
    }

    fn tidy_features(&mut self, spec: &DataSpec) -> Result<()> {
        let index = self.table.index();
        let coded: HashSet<usize> = spec
            .categorical
            .iter()
            .filter_map(|name| index.position(name))
            .collect();
        for &i in self.features.iter().chain(&self.group) {
            if self.table.columns[i].levels.is_some() || coded.contains(&i) || self.group == Some(i)
            {
                self.table.make_text(i, spec.ignore_case);
            }
        }
        let numeric: Vec<usize> = self
            .features
            .iter()
            .copied()
            .filter(|&i| self.table.columns[i].levels.is_none())
            .collect();
        self.check_not_logged(spec, &numeric)?;
        if let Some(sum) = spec.normalize {
            (self.table).normalize(&numeric, sum, self.own_rows, |row| self.row_numbers[row])?;
        }
        if spec.log1p
            && let Some((row, i)) = self.table.first_negative(&numeric)
        {
            let (name, row) = (&self.table.columns[i].name, self.row_numbers[row]);
            fail!("log1p" => "log1p-negative", name, row);
        }
        let image = self.image_shape(spec);
        if let Some([height, width]) = spec.shape
            && (image.is_none() || numeric.len() < self.features.len())
        {
            fail!("shape" => "shape-mismatch", height, width, needed = height.saturating_mul(width), found = numeric.len());
        }
        self.table.image = image;
        Ok(())
    }

    /// The shape of the images that the features make, if they fit one.
    fn image_shape(&self, spec: &DataSpec) -> Option<ImageShape> {
        let fits = |shape: &ImageShape| shape.values() == self.features.len();
        let Some([height, width]) = spec.shape else {
            return self.table.image.filter(fits);
        };
        let shapes = [1, 3].map(|channels| ImageShape {
            height,
            width,
            channels,
        });
        shapes.into_iter().find(fits)
    }

    fn check_not_logged(&self, spec: &DataSpec, numeric: &[usize]) -> Result<()> {
        let key = match spec.normalize {
            Some(_) => "normalize",
            None if spec.log1p => "log1p",
            None => return Ok(()),
        };
        if logged::are_logarithms(&self.table, numeric, 0..self.own_rows) {
            fail!(key => "logged-already");
        }
        if logged::are_logarithms(&self.table, numeric, self.own_rows..self.rows()) {
            fail!(key => "test-file-logged");
        }
        Ok(())
    }

    pub fn rows(&self) -> usize {
        self.table.rows()
    }

    pub fn name(&self, column: usize) -> &str {
        &self.table.columns[column].name
    }

    /// The shape in which a row's features can be drawn, if they are pixels.
    pub fn picture_shape(&self) -> Option<ImageShape> {
        (self.table.image.or(self.table.drawn_as))
            .filter(|shape| shape.values() == self.features.len())
    }

    pub fn target_name(&self) -> &str {
        self.name(self.target)
    }

    /// The row that has this number in the file, unless it was left out.
    pub fn row_numbered(&self, number: usize) -> Option<usize> {
        self.row_numbers.binary_search(&number).ok()
    }

    /// Empty for regression.
    pub fn classes(&self) -> &[String] {
        match (&self.targets, &self.table.columns[self.target].levels) {
            (Targets::Values(values), _) if !values.is_empty() => &[],
            (_, levels) => levels.as_deref().unwrap_or_default(),
        }
    }

    pub fn task(&self) -> Task {
        self.targets.task()
    }
}
