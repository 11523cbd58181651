//! Reports as booktabs tables. The text compiles alone, and can also be `\input` into a paper.

mod escape;

use self::escape::{ems, escape, escape_within};
use super::grid::Grid;
use super::{Report, details, table as results, text_formats};
use crate::words::message;

/// The text width of the article class, in ems of its small type.
const LINE: f64 = 37.0;
const BETWEEN_COLUMNS: f64 = 0.9;
const BOLD: f64 = 1.16;
/// Longer names and headings wrap.
const WIDEST_NAME: f64 = 10.0;
const WIDEST_FIGURE: f64 = 20.0;
const WIDEST_HEADING: f64 = 6.0;
/// A tabular cannot cross a page, so a longer table goes on in another.
const MAX_LINES: usize = 36;

/// Inside a document, LaTeX has given both of these commands one meaning, an error.
const OPENING: &str = r"% Compile this file with pdflatex, or \input it into a document that loads booktabs.
\ifx\documentclass\usepackage
  \def\hebblabend{}
\else
  \documentclass{article}
  \usepackage{booktabs}
  \def\hebblabend{\end{document}}
  \begin{document}
\fi
";

pub fn document(title: &str, parts: impl IntoIterator<Item = String>) -> String {
    format!(
        "{OPENING}\n\\begin{{flushleft}}\\bfseries\n{}\n\\end{{flushleft}}\n{}\n\\hebblabend\n",
        escape(title),
        String::from_iter(parts)
    )
}

/// Messages put names between backticks.
fn quoted(sentence: &str) -> String {
    let mut marks = ['‘', '’'].into_iter().cycle();
    let quote = |own| {
        if own == '`' {
            marks.next().unwrap_or(own)
        } else {
            own
        }
    };
    match sentence.matches('`').count() % 2 {
        0 => sentence.chars().map(quote).collect(),
        _ => sentence.to_string(),
    }
}

/// A line of small type for each sentence.
pub fn paragraph(sentences: impl IntoIterator<Item = String>) -> String {
    let line = |sentence: String| format!("{}\\par\n", escape(&quoted(&sentence)));
    match String::from_iter(sentences.into_iter().map(line)) {
        lines if lines.is_empty() => lines,
        lines => format!("\n\\begin{{flushleft}}\\small\n{lines}\\end{{flushleft}}\n"),
    }
}

/// A cell's width on one line.
fn natural(grid: &Grid, row: usize, column: usize) -> f64 {
    let is_bold = grid.best.contains(&[row, column]);
    ems(&grid.rows[row][column]) * if is_bold { BOLD } else { 1.0 }
}

/// Long names and headings wrap, unless the line has room to spare.
fn widths(grid: &Grid) -> Vec<f64> {
    let widest = |column: usize, from: usize| {
        let cells = (from..grid.rows.len()).map(|row| natural(grid, row, column));
        cells.fold(0.0, f64::max)
    };
    let least = |column: usize| {
        let own = widest(column, 1).max(natural(grid, 0, column).min(WIDEST_HEADING));
        own.min(match column < grid.first_right {
            true => WIDEST_NAME.min(0.45 * LINE / grid.first_right.min(grid.columns()) as f64),
            false => WIDEST_FIGURE,
        })
    };
    let mut widths: Vec<f64> = (0..grid.columns()).map(least).collect();
    let mut spare = LINE - widths.iter().map(|own| own + BETWEEN_COLUMNS).sum::<f64>();
    for (column, width) in widths.iter_mut().enumerate() {
        let wider = widest(column, 0).min(*width + spare.max(0.0));
        spare -= wider - std::mem::replace(width, wider);
    }
    widths
}

/// Any table under a heading, which may be empty: `table(heading, &Grid::new(rows, 1))`. One that
/// is too wide or too long for a page is set as several.
pub fn table(heading: &str, grid: &Grid) -> String {
    let widths = widths(grid);
    let lines = |row: usize, column: usize| match natural(grid, row, column) / widths[column] {
        // Wrapped lines are not full.
        share if share > 1.0 => (1.3 * share).ceil() as usize,
        _ => 1,
    };
    let cell = |row: usize, column: usize| {
        let own = &grid.rows[row][column];
        let is_right = column >= grid.first_right;
        let mut set = match own.strip_prefix('-') {
            Some(digits) if is_right && row > 0 => {
                format!("$-${}", escape_within(digits, widths[column]))
            }
            _ => escape_within(own, widths[column]),
        };
        if grid.best.contains(&[row, column]) {
            set = format!("\\textbf{{{set}}}");
        }
        if lines(row, column) == 1 {
            return set;
        }
        let (line, ragged) = (
            if row == 0 { 'b' } else { 't' },
            if is_right { "left" } else { "right" },
        );
        format!(
            "\\parbox[{line}]{{{:.1}em}}{{\\ragged{ragged}\\strut {set}\\strut}}",
            widths[column]
        )
    };
    let mut text = String::new();
    for columns in grid.blocks(LINE + BETWEEN_COLUMNS, |column| {
        widths[column] + BETWEEN_COLUMNS
    }) {
        let height = |row| (columns.iter().map(|&column| lines(row, column)).max()).unwrap_or(1);
        let line = |row| {
            let rule = if row + grid.footer == grid.rows.len() && row > 1 {
                "\\midrule\n"
            } else {
                ""
            };
            let cells = Vec::from_iter(columns.iter().map(|&column| cell(row, column)));
            format!("{rule}{} \\\\\n", cells.join(" & "))
        };
        let side = |&column: &usize| if column < grid.first_right { 'l' } else { 'r' };
        for rows in pages(grid.rows.len(), height) {
            let title = match heading.is_empty() || !text.is_empty() {
                true => String::new(),
                false => format!("{}\\par\\nobreak\\smallskip\n", escape(&quoted(heading))),
            };
            text += &format!(
                "\n\\begin{{center}}\\small\\setlength{{\\tabcolsep}}{{4pt}}\n{title}\
                 \\begin{{tabular}}{{@{{}}{}@{{}}}}\n\\toprule\n{}\\midrule\n{}\\bottomrule\n\
                 \\end{{tabular}}\n\\end{{center}}\n",
                String::from_iter(columns.iter().map(side)),
                line(0),
                String::from_iter(rows.into_iter().map(line)),
            );
        }
    }
    text
}

/// The rows after the headings, in runs that fit a page under them.
fn pages(rows: usize, height: impl Fn(usize) -> usize) -> Vec<Vec<usize>> {
    let (mut pages, mut used) = (Vec::<Vec<usize>>::new(), 0);
    for row in 1..rows {
        match pages.last_mut().filter(|_| used + height(row) <= MAX_LINES) {
            Some(page) => page.push(row),
            None => {
                pages.push(vec![row]);
                used = height(0);
            }
        }
        used += height(row);
    }
    pages
}

/// A line for each, since a table's cell could not break one.
fn formulas(table: &details::Detail) -> String {
    let line = |row: &Vec<String>| {
        let (formula, names) = row.split_last().expect("a row has cells");
        let parsed = formula
            .split_once(" = ")
            .and_then(|(key, text)| Some((key, crate::model::formula::latex(text)?)));
        let set = match parsed {
            Some(("dw", math)) => format!("$\\Delta w = {math}$"),
            Some((key, math)) => format!("{}: ${math}$", escape(key)),
            None => escape(formula),
        };
        format!("{}: {set}\\par\n", escape(&names.join(", ")))
    };
    let lines = String::from_iter(table.rows[1..].iter().map(line));
    format!(
        "\n\\begin{{flushleft}}\\small\n{}\\par\\smallskip\n{lines}\\end{{flushleft}}\n",
        escape(&table.title)
    )
}

pub fn of_run(report: &Report) -> String {
    let run = &report.run;
    let warnings = (report.notices.iter())
        .filter(|notice| !notice.undermines_verdict && !notice.explains_split())
        .map(|notice| message!("markdown-warning", notice = notice.message).to_string());
    let detail = |own: details::Detail| match own.has_formulas {
        true => formulas(&own),
        false => table(&own.title, &Grid::new(own.rows, own.first_right)),
    };
    let parts = [
        table(
            &text_formats::headline(run),
            &Grid::new(results::rows(run), 1),
        ),
        paragraph(text_formats::remarks(report).into_iter().chain(warnings)),
        details::of(run).into_iter().map(detail).collect(),
        paragraph([run.header.provenance().to_string()]),
    ];
    document(&run.header.title(), parts)
}
