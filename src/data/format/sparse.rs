//! What the sparse formats share: from a matrix to a table.

use super::number::CellReader;
use crate::data::storage::Matrix;
use crate::data::{Column, DataSpec, Table};
use crate::error::{Result, fail};
use crate::limits;

/// The three arrays of SciPy's CSR and CSC layouts.
pub struct Compressed {
    pub shape: [usize; 2],
    pub is_by_column: bool,
    pub starts: Vec<u32>,
    pub indices: Vec<u32>,
    pub values: Vec<f32>,
}

impl Compressed {
    /// With `transpose`, the matrix's columns become the rows.
    pub fn into_matrix(self, transpose: bool) -> Result<Matrix> {
        let [rows, columns] = oriented(self.shape, transpose);
        limits::check_sparse(rows, columns, self.values.len())?;
        let stored = oriented(self.shape, self.is_by_column);
        let starts = self.starts.into_iter().map(|at| at as usize).collect();
        let matrix = Matrix::from_rows(stored, starts, self.indices, self.values, |a, b| a + b)?;
        match self.is_by_column == transpose {
            true => Ok(matrix),
            false => matrix.transposed(),
        }
    }
}

pub fn oriented<T>([rows, columns]: [T; 2], transpose: bool) -> [T; 2] {
    match transpose {
        true => [columns, rows],
        false => [rows, columns],
    }
}

/// Applies `missing` to numbers, and refuses infinite ones.
pub fn check_values(values: &mut [f32], spec: &DataSpec) -> Result<()> {
    if !spec.missing.is_empty() {
        CellReader::new(spec, false).blank_missing(values);
    }
    // With no early exit, the comparisons are vectorised.
    if (values.iter()).fold(false, |any, value| any | value.is_infinite()) {
        fail!("matrix-infinite");
    }
    Ok(())
}

pub fn to_table(columns: Vec<Column>, mut matrix: Matrix, spec: &DataSpec) -> Result<Table> {
    if matrix.shape().contains(&0) {
        fail!("no-data-rows");
    }
    let mut zero = [0.0];
    check_values(&mut zero, spec)?;
    if zero[0].is_nan() {
        return to_dense_table(columns, matrix.into_cells()?, spec);
    }
    check_values(matrix.values_mut(), spec)?;
    Ok(Table::sparse(columns, matrix))
}

pub fn to_dense_table(columns: Vec<Column>, mut cells: Vec<f32>, spec: &DataSpec) -> Result<Table> {
    check_values(&mut cells, spec)?;
    Ok(Table::new(columns, cells))
}

/// With columns named by their number from 1.
pub fn to_numbered_table(matrix: Matrix, spec: &DataSpec) -> Result<Table> {
    let width = matrix.shape()[1];
    let mut table = to_table((1..=width).map(Column::numeric).collect(), matrix, spec)?;
    table.dialect.unnamed = Some(width);
    Ok(table)
}
