//! The start of a file that was refused, for the person who must say how to read it.

use std::io::Read;
use std::path::Path;

use crate::text;

/// Enough to guess an encoding from.
const SAMPLE_BYTES: usize = 64 << 10;
/// A line that lies further in is not looked for.
const MAX_BYTES: usize = 8 << 20;
const MAX_LINES: usize = 60;
const LONGEST_LINE: usize = 400;

#[derive(Clone)]
pub struct FirstLines {
    pub name: String,
    pub is_text: bool,
    /// Numbered from 1, blank ones too, and safe to print. The blamed line and its neighbours
    /// come last if they are not among the first.
    pub lines: Vec<(usize, String)>,
    pub blamed: Option<usize>,
}

impl FirstLines {
    /// `None` unless `path` is a file that can be read, and read again.
    pub fn of(path: &Path, encoding: Option<&str>, blamed: Option<usize>) -> Option<Self> {
        let bytes = start_of(path)?;
        let given = encoding.and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
        // It ends with a line, since half a character would not be UTF-8.
        let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
        let end = memchr::memrchr2(b'\n', b'\r', sample).unwrap_or(sample.len());
        let encoding = text::decode(&sample[..end], given).1;
        let text = encoding.decode(&bytes).0.replace("\r\n", "\n");
        let is_text = !text.contains('\0');
        let is_shown = |number: usize| {
            number <= MAX_LINES || blamed.is_some_and(|blamed| blamed.abs_diff(number) <= 1)
        };
        // A tab may be the delimiter, and would otherwise look like a space.
        let visible = |line: &str| {
            let start: String = line.chars().take(LONGEST_LINE).collect();
            text::printable(&start.replace('\t', "→"))
        };
        let lines = (1..).zip(text.split_terminator(['\n', '\r']));
        let lines = lines.filter(|&(number, _)| is_text && is_shown(number));
        Some(Self {
            name: crate::system::files::name_of(path),
            is_text,
            lines: (lines.map(|(number, line)| (number, visible(line)))).collect(),
            blamed,
        })
    }
}

fn start_of(path: &Path) -> Option<Vec<u8>> {
    let file = path.is_file().then(|| std::fs::File::open(path).ok())??;
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64).read_to_end(&mut bytes).ok()?;
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Some(bytes);
    }
    // What comes before a fault, or before the cut, is still worth showing.
    let (decoder, mut plain) = (flate2::bufread::MultiGzDecoder::new(&*bytes), Vec::new());
    let outcome = decoder.take(MAX_BYTES as u64).read_to_end(&mut plain);
    (outcome.is_ok() || !plain.is_empty()).then_some(plain)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn first_lines(bytes: &[u8], blamed: Option<usize>) -> FirstLines {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(bytes).unwrap();
        FirstLines::of(file.path(), None, blamed).unwrap()
    }

    #[test]
    fn every_line_counts_and_none_commands_the_terminal() {
        let lines = ["título", "", "a→b", "\u{fffd}[2J"].map(String::from);
        let wanted = Vec::from_iter((1..).zip(lines));
        for ending in ["\n", "\r\n", "\r"] {
            let text = ["título", "", "a\tb", "\x1b[2J", ""].join(ending);
            let wide = format!("\u{feff}{text}");
            let wide = Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes));
            let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
            packed.write_all(text.as_bytes()).unwrap();
            for bytes in [text.into_bytes(), wide, packed.finish().unwrap()] {
                assert_eq!(first_lines(&bytes, None).lines, wanted);
            }
        }
        assert!(!first_lines(b"PK\x03\x04\0\0", None).is_text);
    }

    #[test]
    fn a_blamed_line_far_down_comes_with_its_neighbours() {
        let text = String::from_iter((1..=50_000).map(|number| format!("{number}\n")));
        let lines = first_lines(text.as_bytes(), Some(40_000)).lines;
        assert_eq!(
            lines[MAX_LINES..],
            [39_999, 40_000, 40_001].map(|number| (number, number.to_string()))
        );
    }
}
