//! Files of other programs, which are named and refused.

use crate::error::{Result, fail};

pub fn refuse(bytes: &[u8]) -> Result<()> {
    let starts = |starts: &[&[u8]]| starts.iter().any(|start| bytes.starts_with(start));
    let has = |at: usize, part: &[u8]| bytes.get(at..).is_some_and(|own| own.starts_with(part));
    // Before Stata 13: the release, the byte order, and two fixed bytes.
    let is_old_stata = matches!(bytes, [102..=115, 1 | 2, 1, 0, ..]);
    let (program, command) = if starts(&[b"$FL2@(#)", b"$FL3@(#)"]) {
        (
            "SPSS",
            "SAVE TRANSLATE OUTFILE='data.csv' /TYPE=CSV /FIELDNAMES.",
        )
    } else if starts(&[b"<stata_dta>"]) || is_old_stata {
        ("Stata", "export delimited using data.csv")
    } else if starts(&[b"HEADER RECORD*******LIB"]) || has(12, b"\xc2\xea\x81\x60\xb3\x14\x11\xcf")
    {
        (
            "SAS",
            "proc export data=NAME outfile='data.csv' dbms=csv; run;",
        )
    } else if matches!(
        bytes,
        [b'R', b'D', b'X' | b'A' | b'B', b'2' | b'3', b'\n', ..]
    ) || starts(&[b"X\n\0\0\0\x02", b"X\n\0\0\0\x03"])
    {
        ("R", "write.csv(NAME, \"data.csv\")")
    } else if starts(&[b"MATLAB 5.0 MAT-file", b"MATLAB 7.3 MAT-file"]) {
        ("MATLAB", "writematrix(NAME, \"data.csv\")")
    } else if starts(&[b"ARROW1\0\0", b"FEA1\0"]) {
        ("Arrow", "pandas.read_feather(FILE).to_csv(\"data.csv\")")
    } else if starts(&[b"SQLite format 3\0"]) {
        (
            "SQLite",
            "sqlite3 -header -csv FILE 'select * from NAME' > data.csv",
        )
    } else if matches!(bytes, [0x80, 2..=5, ..]) && bytes.ends_with(b".") {
        ("pickle (Python)", "NAME.to_csv(\"data.csv\")")
    } else {
        return Ok(());
    };
    fail!("foreign-format", program, command)
}
