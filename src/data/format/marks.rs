//! What a file's numbers show of its decimal mark, which a later file may leave in doubt.

use super::number;
use super::records::Sample;
use crate::data::Table;

/// Fills in the dialect's `decimal` and `grouped` from the first rows of the numeric columns.
pub fn note(table: &mut Table, rows: &Sample, decimal_comma: bool) {
    let [mark, grouping] = if decimal_comma {
        [',', '.']
    } else {
        ['.', ',']
    };
    let dialect = &mut table.dialect;
    for (line, record) in rows.iter() {
        let numeric = (record.iter().zip(&table.columns)).filter(|(_, own)| own.levels.is_none());
        for (cell, _) in numeric {
            let is_first_group = dialect.grouped.is_none() && cell.contains(grouping);
            let may_show_mark = dialect.decimal.is_none() && cell.contains([mark, grouping]);
            if !(is_first_group || may_show_mark) || number::parse(cell, decimal_comma).is_none() {
                continue;
            }
            if is_first_group {
                dialect.grouped = Some((*line, cell.to_string()));
            }
            if cell.contains(mark) || cell.matches(grouping).count() > 1 {
                dialect.decimal = Some(mark);
            }
        }
    }
}
