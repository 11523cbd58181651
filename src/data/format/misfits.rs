//! Lines that are no rows of the table. All are found, so that one `skip_rows` can name them.

use super::lines::{self, Span};
use crate::error::{Error, Result};
use crate::words::{counted, message};

/// A longer list is no remedy.
const MAX_SPANS: usize = 20;

#[derive(Clone, Copy)]
pub enum Misfit {
    Ragged {
        cells: usize,
    },
    /// The header again, with any title above it from the line `start` on.
    Header {
        start: usize,
    },
}

#[derive(Default)]
pub struct Misfits {
    first: Option<(usize, Misfit)>,
    spans: Vec<Span>,
    count: usize,
    /// How many rows the table had when the last was found.
    rows_before: usize,
}

impl Misfits {
    pub fn add(&mut self, line: usize, misfit: Misfit, rows: usize) {
        self.first.get_or_insert((line, misfit));
        self.count += 1;
        match (self.spans.last_mut(), misfit) {
            (Some([_, last]), _) if rows == self.rows_before => *last = line,
            (_, Misfit::Header { start }) => self.spans.push([start, line]),
            _ => self.spans.push([line, line]),
        }
        self.rows_before = rows;
    }

    pub fn are_too_many(&self) -> bool {
        self.spans.len() > MAX_SPANS
    }

    pub fn check(&self, rows: usize, width: usize, end_of_prose: Option<usize>) -> Result<()> {
        let Some((line, misfit)) = self.first else {
            return Ok(());
        };
        let lines = lines::spelled(&self.spans);
        let (problem, remedy) = match misfit {
            Misfit::Header { start } => (
                message!("second-table", line, start),
                match self.are_too_many() {
                    true => message!("keep-one-table"),
                    false => message!("join-tables", lines),
                },
            ),
            Misfit::Ragged { cells } => (
                message!(
                    "ragged-line",
                    line,
                    cells = counted("cells", cells),
                    columns = counted("columns", width)
                ),
                match end_of_prose.filter(|&start| line <= start) {
                    Some(start) => {
                        let lines = lines::spelled(&[[1, start - 1]]);
                        message!("skip-prose", start, lines)
                    }
                    None if self.are_too_many() || self.count > rows => message!("mend-lines"),
                    None => message!("mend-or-skip-lines", lines),
                },
            ),
        };
        Err(Error::new(problem).with_remedy(remedy))
    }
}
