//! Columns, and parts of names, whose equal values mark the rows of one subject.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::evidence::{self, FEW_GROUPS, MANY_GROUPS, Neighbours};
use super::identifiers::{self, Named};
use super::stems::Stem;
use super::{Search, Subjects, sample, time};
use crate::data::{Column, Dataset, Groups, LeftOut, Table};
use crate::notice::{Code, Notice};
use crate::random::spread;
use crate::words::{Message, message};

const MIN_EXCESS: f64 = 0.5;
/// The agreement of a target that is constant within groups, but for a few slips, and of one that
/// depends on the group.
const CONSTANT: f64 = 0.9;
const DEPENDENT: f64 = 0.1;
/// How many groups a class must have for a constant target to count, by a column and by a stem.
const GROUPS_PER_CLASS: usize = 3;
const STEMS_PER_CLASS: usize = 5;
/// The most columns of each sort that are tested.
const MAX_COLUMNS: usize = 6;
/// The numbers of a wider table are measurements, such as genes.
const MAX_WIDTH: usize = 1_000;

/// The columns of a test file that the training file leaves out, by their place in the latter.
#[derive(Debug, Default)]
pub struct TestNames(Vec<(usize, Column, Vec<f32>)>);

impl TestNames {
    pub fn of(data: &Dataset, test: &Table) -> Self {
        let index = test.index();
        let columns = data.left_out.iter().filter_map(|&(column, _)| {
            let own = index.get(data.name(column)).filter(|&i| test.is_whole(i))?;
            Some((column, test.columns[own].clone(), test.column(own).to_vec()))
        });
        Self(columns.take(MAX_WIDTH).collect())
    }
}

pub struct Key {
    subjects: Subjects,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Column(Named),
    Stem,
    /// The beginning of an image's path, which several images of one class share.
    Path,
    LeftOut,
    Feature,
}

/// A row's cell and its column, from the test file itself if the table lacks it.
fn cell(data: &Dataset, row: usize, column: usize) -> (&Column, f32) {
    let in_test_file = (row.checked_sub(data.own_rows)).and_then(|row| {
        let (_, own, cells) = data.test_names.0.iter().find(|(i, ..)| *i == column)?;
        Some((own, *cells.get(row)?))
    });
    in_test_file.unwrap_or_else(|| (&data.table.columns[column], data.table.cell(row, column)))
}

fn text(data: &Dataset, row: usize, column: usize) -> Option<&str> {
    let (column, cell) = cell(data, row, column);
    let levels = column.levels.as_ref().filter(|_| !cell.is_nan())?;
    Some(&levels[cell as usize])
}

/// A row with no value is a group of its own.
fn groups_by(data: &Dataset, key: impl Fn(usize) -> Option<u64>) -> Groups {
    Groups::by_key((0..data.rows()).map(|row| key(row).unwrap_or(!(row as u64))))
}

fn is_whole_or_text(data: &Dataset, column: usize) -> bool {
    let mut cells = spread(data.own_rows, 200).map(|row| data.table.cell(row, column));
    cells.all(|cell| cell.is_nan() || cell.fract() == 0.0)
}

fn column_key(data: &Dataset, column: usize, source: Source) -> Key {
    let groups = groups_by(data, |row| match text(data, row, column) {
        Some(text) => Some(xxh3_64(text.as_bytes())),
        None => {
            let cell = Some(cell(data, row, column).1).filter(|cell| !cell.is_nan())?;
            Some(xxh3_64(&(cell + 0.0).to_le_bytes()))
        }
    });
    let stem = None;
    Key {
        subjects: Subjects {
            column,
            stem,
            groups,
        },
        source,
    }
}

impl Search<'_> {
    /// Settles the keys that name subjects, from the innermost out. It returns the features that
    /// might, which can be judged only once copies are barred.
    pub(super) fn find_subjects(&mut self, copies: Option<&Groups>) -> Vec<Key> {
        let barred = |search: &Self| match copies {
            Some(copies) => Some(search.joined_with(copies)),
            None => search.together.clone(),
        };
        let mut keys = self.named_keys();
        keys.extend(self.unnamed_keys(barred(self).as_ref()));
        let (features, mut names): (Vec<Key>, Vec<Key>) =
            (keys.into_iter()).partition(|key| key.source == Source::Feature);
        names.sort_by_key(|key| std::cmp::Reverse(key.subjects.groups.count));
        for key in names {
            if self.adds_something(&key) {
                self.judge_name(key, barred(self).as_ref());
            }
        }
        let mut unsettled = Vec::new();
        for key in features {
            if self.found.subjects.is_some() || !self.adds_something(&key) {
                continue;
            }
            match self.has_constant_target(&key) && self.holds(&key, barred(self).as_ref()) {
                true => self.adopt(key),
                false => unsettled.push(key),
            }
        }
        unsettled
    }

    /// A feature whose rows are related names subjects if its values are codes. Otherwise it may
    /// as well be a predictor, such as a city.
    pub(super) fn judge_features(&mut self, keys: Vec<Key>) {
        let data = self.data;
        let holds_codes = |key: &Key| {
            let column = key.subjects.column;
            let cells = (0..data.own_rows).map(|row| data.table.cell(row, column));
            identifiers::holds_codes(&data.table.columns[column], cells)
                && !time::is_time(data, column)
        };
        let (codes, others): (Vec<Key>, Vec<Key>) = keys.into_iter().partition(holds_codes);
        let holds = |key: &Key| self.holds(key, self.together.as_ref());
        if let Some(key) = codes.into_iter().find(holds) {
            self.adopt(key);
        } else if let Some(key) = others.into_iter().find(holds) {
            let message = message!(
                "related-or-predictor",
                name = data.name(key.subjects.column)
            );
            self.doubt(key, message);
        }
    }

    /// The keys that their names suggest, and the stems of columns that name rows.
    fn named_keys(&self) -> Vec<Key> {
        let data = self.data;
        let columns = &data.table.columns;
        let others = data.left_out.iter().map(|&(column, _)| column);
        let is_narrow = data.features.len() <= MAX_WIDTH && data.picture_shape().is_none();
        let features = (data.features.iter().copied())
            .filter(|&column| is_narrow || columns[column].levels.is_some());
        let candidates = Vec::from_iter(others.chain(features).filter(|&i| Some(i) != data.group));
        let levels = |column: usize| columns[column].levels.as_ref().map_or(0, Vec::len);
        let named = candidates.iter().filter_map(|&column| {
            let named = identifiers::named(data.name(column))?;
            (levels(column) < data.own_rows && is_whole_or_text(data, column))
                .then(|| column_key(data, column, Source::Column(named)))
        });
        let of_rows = (candidates.iter().copied())
            .filter(|&column| 2 * levels(column) > data.own_rows && !time::is_time(data, column));
        // An id of slides, such as `P01_S2`, may hold that of their patients.
        let of_groups = (candidates.iter().copied().chain(data.group)).filter(|&column| {
            (2 * MANY_GROUPS..=data.own_rows / 2).contains(&levels(column))
                && identifiers::named(data.name(column)).is_some()
        });
        let stems = (of_rows.chain(of_groups).take(MAX_COLUMNS)).flat_map(|i| self.stem_keys(i));
        named.take(MAX_COLUMNS).chain(stems).collect()
    }

    fn stem_keys(&self, column: usize) -> Vec<Key> {
        let data = self.data;
        let is_path = data.table.image.is_some() && data.table.columns[column].names_rows;
        // An image's first folder is its class, and a patient may have images in several.
        let split = |row: usize| {
            let name = text(data, row, column)?;
            let parts = name.split_once(['/', '\\']).filter(|_| is_path);
            Some(parts.unwrap_or(("", name)))
        };
        let rows = sample::runs(data.own_rows, self.sample_size);
        let names = Vec::from_iter(rows.iter().filter_map(|&row| Some(split(row)?.1)));
        let key = |stem: Stem| {
            let by_stem = |with_folder: bool| {
                groups_by(data, |row| {
                    let (folder, name) = split(row)?;
                    let folder = if with_folder { folder } else { "" };
                    Some(xxh3_64(stem.of(name).as_bytes()) ^ (xxh3_64(folder.as_bytes()) << 1))
                })
            };
            let (mut groups, mut source) = (by_stem(false), Source::Stem);
            if is_path && stem.is_prefix() {
                let in_class = by_stem(true);
                let sizes = in_class.sizes(0..data.own_rows);
                let count = sizes.iter().filter(|&&size| size > 0).count();
                if 2 * count <= data.own_rows && count >= STEMS_PER_CLASS * data.targets.outputs() {
                    source = Source::Path;
                    if !evidence::can_split(data, &groups, MANY_GROUPS) {
                        groups = in_class;
                    }
                }
            }
            let sizes = groups.sizes(0..data.own_rows);
            let shared = (0..data.own_rows).find(|&row| sizes[groups.of_row[row] as usize] > 1)?;
            let stem = Some(stem.of(split(shared)?.1).to_string());
            Some(Key {
                subjects: Subjects {
                    column,
                    stem,
                    groups,
                },
                source,
            })
        };
        let stems = Stem::candidates(&names, FEW_GROUPS);
        stems.into_iter().filter_map(key).collect()
    }

    /// The other columns in which a row often equals its nearest neighbour. That can only become
    /// rarer when the column is left out of the distance, so one search rules out nearly all.
    fn unnamed_keys(&self, barred: Option<&Groups>) -> Vec<Key> {
        let data = self.data;
        let is_narrow = data.table.columns.len() <= MAX_WIDTH && data.picture_shape().is_none();
        // Annotations are mostly clusters, which were computed from the features.
        let left_out = (data.left_out.iter())
            .filter(|(_, why)| *why == LeftOut::Ignored)
            .map(|&(column, _)| (column, Source::LeftOut));
        let features = (data.features.iter()).map(|&column| (column, Source::Feature));
        let mut candidates = Vec::from_iter(left_out.chain(features).filter(|&(column, _)| {
            (is_narrow || data.table.columns[column].levels.is_some())
                && is_whole_or_text(data, column)
                && identifiers::named(data.name(column)).is_none()
        }));
        if candidates.is_empty() {
            return Vec::new();
        }
        let rows = sample::runs(data.own_rows, self.sample_size);
        let pairs =
            Neighbours::new(data, self.axes.space(data, rows.clone()), barred).first_pairs();
        candidates.retain(|&(column, _)| {
            let cell = |row: usize| data.table.cell(row, column);
            let values = |rows: &mut dyn Iterator<Item = usize>| {
                FxHashSet::from_iter(rows.map(|row| cell(row).to_bits())).len()
            };
            let shared = evidence::mean(pairs.iter().map(|&[a, b]| f64::from(cell(a) == cell(b))));
            // A sample of a large table seldom holds two rows of one small group.
            let is_unseen = || {
                rows.len() < data.own_rows
                    && (rows.len() / 4..rows.len()).contains(&values(&mut rows.iter().copied()))
            };
            let has_many_values = || values(&mut pairs.iter().map(|pair| pair[0])) >= MANY_GROUPS;
            (shared >= 0.8 * MIN_EXCESS && has_many_values()) || is_unseen()
        });
        let keys = (candidates.into_iter().take(2 * MAX_COLUMNS))
            .map(|(column, source)| column_key(data, column, source));
        keys.filter(|key| evidence::can_split(data, &key.subjects.groups, MANY_GROUPS))
            .take(MAX_COLUMNS)
            .collect()
    }

    /// Whether it joins more than a twentieth of the rows or groups that are still apart.
    fn adds_something(&self, key: &Key) -> bool {
        let count = |groups: &Groups| groups.count_among(0..self.data.own_rows);
        let (before, after) = match &self.together {
            Some(known) => (count(known), count(&self.joined_with(&key.subjects.groups))),
            None => (self.data.own_rows, count(&key.subjects.groups)),
        };
        20 * after < 19 * before
    }

    fn judge_name(&mut self, key: Key, barred: Option<&Groups>) {
        let (data, Subjects { column, groups, .. }) = (self.data, &key.subjects);
        let is_plain = matches!(key.source, Source::Column(Named::Subject | Named::Unit));
        let min_groups = if is_plain { FEW_GROUPS } else { MANY_GROUPS };
        if !evidence::can_split(data, groups, min_groups) {
            // With two values, it is rather a yes and a no.
            if is_plain && groups.count > 2 && (self.holds(&key, barred) || self.agrees(&key)) {
                let message = message!("related-in-few-groups", name = data.name(*column));
                self.doubt(key, message);
            }
            return;
        }
        let is_evident = match key.source {
            Source::Path => true,
            Source::LeftOut | Source::Feature => false,
            Source::Column(_) | Source::Stem => self.agrees(&key) || self.has_constant_target(&key),
        };
        if is_evident || self.holds(&key, barred) {
            self.adopt(key);
        }
    }

    fn sample_of(&self, key: &Key) -> Vec<usize> {
        sample::whole_groups(&key.subjects.groups, self.data.own_rows, self.sample_size)
    }

    /// Whether the target depends on who the subject is. A model would learn that from the id, even
    /// if the other features hide it.
    fn agrees(&self, key: &Key) -> bool {
        let (data, Subjects { column, groups, .. }) = (self.data, &key.subjects);
        key.source == Source::Column(Named::Subject)
            && identifiers::is_numbered(&data.table.columns[*column])
            && evidence::target_agreement(&data.targets, groups, &self.sample_of(key)) >= DEPENDENT
    }

    fn has_constant_target(&self, key: &Key) -> bool {
        let (targets, groups) = (&self.data.targets, &key.subjects.groups);
        let per_class = match key.source {
            Source::Stem => STEMS_PER_CLASS,
            _ => GROUPS_PER_CLASS,
        };
        groups.count >= per_class * targets.outputs()
            && evidence::target_agreement(targets, groups, &self.sample_of(key)) >= CONSTANT
    }

    fn holds(&self, key: &Key, barred: Option<&Groups>) -> bool {
        let axes = self.axes.without(&[key.subjects.column]);
        let space = axes.space(self.data, self.sample_of(key));
        Neighbours::new(self.data, space, barred).are_related(&key.subjects.groups, MIN_EXCESS)
    }

    /// Groups by a key, if the groups so far lie within its own or can be joined with them.
    fn adopt(&mut self, mut key: Key) {
        let (data, column) = (self.data, key.subjects.column);
        let count = |groups: &Groups| groups.count_among(0..data.own_rows);
        let joined = self.joined_with(&key.subjects.groups);
        let is_outer = count(&joined) == count(&key.subjects.groups);
        if is_outer || (data.group.is_none() && evidence::can_split(data, &joined, MANY_GROUPS)) {
            self.axes = self.axes.without(&[column]);
            self.identifiers.push(column);
            key.subjects.groups = joined.clone();
            (self.together, self.found.subjects) = (Some(joined), Some(key.subjects));
        } else if key.subjects.stem.is_none() || self.found.subjects.is_none() {
            let message = key.subjects.crossing(data);
            self.doubt(key, message);
        }
    }

    fn doubt(&mut self, key: Key, message: Message) {
        let name = self.data.name(key.subjects.column);
        let notice = Notice::new(Code::PossibleGroup, message).about(name);
        (self.found.doubts).push((key.subjects.groups, notice.undermining()));
    }
}

impl Subjects {
    /// What to say if a split that was asked for parts them.
    pub fn crossing(&self, data: &Dataset) -> Message {
        let name = data.name(self.column);
        match &self.stem {
            Some(stem) => message!("stems-cross-split", name, stem = crate::text::excerpt(stem)),
            None => message!("groups-cross-split", name),
        }
    }
}
