//! Words and numbers as people read them.

pub mod shorten;

use std::borrow::Cow;
use std::cmp::Ordering;

use encoding_rs::Encoding;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Decodes a text file in the `given` encoding, or else in whichever it was saved, and says which.
pub fn decode<'a>(
    bytes: &'a [u8],
    given: Option<&'static Encoding>,
) -> (Cow<'a, str>, &'static Encoding) {
    const SAMPLE_BYTES: usize = 1 << 18;
    const SAMPLE_RUNS: usize = 100;
    let guess = || {
        // The sample starts at the first word that is not UTF-8, and is short: the detector is
        // slow, and one sign in every row, such as `£`, would outweigh its hint.
        let odd = Encoding::utf8_valid_up_to(bytes);
        let word = bytes[..odd].iter().rposition(u8::is_ascii_whitespace);
        let rest = &bytes[odd..bytes.len().min(odd + SAMPLE_BYTES)];
        let runs = rest.chunk_by(|a, b| a.is_ascii() == b.is_ascii());
        let length: usize = runs.take(SAMPLE_RUNS).map(<[u8]>::len).sum();
        let (start, end) = (word.unwrap_or(0), odd + length);
        let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
        detector.feed(&bytes[start..end], end == bytes.len());
        // A table has too few words to tell Latin alphabets apart, so the hint favours the Western.
        detector.guess(Some(b"es"), chardetng::Utf8Detection::Allow)
    };
    let (text, encoding, _) = given.unwrap_or_else(guess).decode(bytes);
    (text, encoding)
}

/// What labels are matched by. macOS and some exports spell `é` as `e` and an accent, and R,
/// Python and Excel each have their own case for truth values.
pub fn label_key(label: &str, fold_case: bool) -> String {
    let composed: String = unicode_normalization::UnicodeNormalization::nfc(label).collect();
    if fold_case
        || ["true", "false"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(label))
    {
        composed.to_lowercase()
    } else {
        composed
    }
}

/// The letter without its accent or tilde.
pub fn unaccented(letter: char) -> char {
    let mut parts = unicode_normalization::UnicodeNormalization::nfd(letter);
    parts
        .next()
        .filter(|base| base.is_alphabetic())
        .unwrap_or(letter)
}

/// Whether a terminal would obey the character instead of showing it.
pub fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text that is safe to show, on one line.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| match c {
            '\n' | '\r' | '\t' => ' ',
            c if is_command(c) => '\u{fffd}',
            c => c,
        })
        .collect()
}

/// Shortens a user's text for quoting in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_string(),
    }
}

/// Printable text of at most `width` terminal columns, ending in `…` if it was cut.
pub fn truncate(text: &str, width: usize) -> String {
    let text = printable(text);
    if text.width() <= width {
        return text;
    }
    let ends = text
        .char_indices()
        .map(|(end, _)| end)
        .take_while(|&end| text[..end].width() < width);
    ends.last()
        .map_or(String::new(), |end| format!("{}…", &text[..end]))
}

/// Printable lines of at most `width` columns, broken at spaces where possible.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in printable(text).split_whitespace() {
        let used = lines[lines.len() - 1].width();
        let start = if used == 0 {
            ""
        } else if used + 1 + word.width() > width {
            "\n"
        } else {
            " "
        };
        for character in start.chars().chain(word.chars()) {
            let is_full =
                lines[lines.len() - 1].width() + character.width().unwrap_or(0) > width.max(2);
            if character == '\n' || is_full {
                lines.push(String::new());
            }
            lines
                .last_mut()
                .expect("there is a line")
                .extend((character != '\n').then_some(character));
        }
    }
    lines
}

/// Orders numbers by value and `class2` before `class10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn pieces(text: &str) -> impl Iterator<Item = (usize, Vec<u8>)> {
        text.as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
            .map(|piece| {
                let zeros = piece.iter().take_while(|&&byte| byte == b'0').count();
                let size = if piece[0].is_ascii_digit() {
                    piece.len() - zeros
                } else {
                    usize::MAX
                };
                (size, piece[zeros..].to_ascii_lowercase())
            })
    }
    let by_value = match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(a), Ok(b)) => a.total_cmp(&b),
        (Ok(_), Err(_)) => Ordering::Less,
        (Err(_), Ok(_)) => Ordering::Greater,
        (Err(_), Err(_)) => pieces(a).cmp(pieces(b)),
    };
    by_value.then_with(|| a.cmp(b))
}

/// `33624835` as `33,624,835`.
pub fn count(number: usize) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    groups.join(",")
}

/// A number to about three significant digits.
pub fn brief(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_string(),
        size if !(1e-3..1e6).contains(&size) => format!("{value:.1e}"),
        size if size >= 100.0 => format!("{value:.0}"),
        size if size >= 10.0 => format!("{value:.1}"),
        size if size >= 1.0 => format!("{value:.2}"),
        _ => format!("{value:.3}"),
    }
}

/// Like [`brief`], without zeros at the end: for axes and bounds.
pub fn tick(value: f64) -> String {
    let text = brief(value).replace(".0e", "e");
    match text.contains('.') && !text.contains('e') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_string(),
        false => text,
    }
}

/// Like [`tick`], with fewer digits if it would be longer than `room`.
pub fn tick_within(value: f64, room: usize) -> String {
    let rounded = [100.0, 10.0, 1.0].map(|unit| (value * unit).round() / unit);
    let mut choices = [value].into_iter().chain(rounded).map(tick);
    choices
        .find(|text| text.len() <= room)
        .unwrap_or_else(|| format!("{value:.0e}"))
}

/// A share as a percentage that says 0% or 100% only when it is so.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        p if p > 99.0 && share < 1.0 => format!("{:.1}%", p.min(99.9)),
        p if p > 0.0 && p < 0.05 => "<0.1%".to_string(),
        p if p > 0.0 && p < 1.0 => format!("{p:.1}%"),
        p => format!("{p:.0}%"),
    }
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        s if s < 1e-3 => format!("{:.0} µs", s * 1e6),
        s if s < 1e-2 => format!("{:.1} ms", s * 1e3),
        s if s < 1.0 => format!("{:.0} ms", s * 1e3),
        s if s < 120.0 => format!("{s:.1} s"),
        s => format!("{:.0} min", s / 60.0),
    }
}

pub fn bytes(size: usize) -> String {
    match size as f64 / 1024.0 {
        kib if kib < 1024.0 => format!("{:.0} KiB", kib.ceil()),
        kib if kib < 1024.0 * 1024.0 => format!("{:.0} MiB", kib / 1024.0),
        kib => format!("{:.1} GiB", kib / 1024.0 / 1024.0),
    }
}

/// A model's letter: A to Z, then AA, AB, …
pub fn letter(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 {
        last.to_string()
    } else {
        format!("{}{last}", letter(index / 26 - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_sort_naturally() {
        let mut names = ["c10", "b", "10", "c2", "-1", "A", "2", "+1"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["-1", "+1", "2", "10", "A", "b", "c2", "c10"]);
    }

    #[test]
    fn figures_read_well() {
        assert_eq!(count(33_624_835), "33,624,835");
        assert_eq!(
            [0.9999, 0.995, 1.0, 0.0001, 0.003].map(percent),
            ["99.9%", "99.5%", "100%", "<0.1%", "0.3%"]
        );
        assert_eq!([tick(0.5), tick(100.0), tick(1e-4)], ["0.5", "100", "1e-4"]);
        assert_eq!(
            [letter(0), letter(25), letter(26), letter(702)],
            ["A", "Z", "AA", "AAA"]
        );
    }

    #[test]
    fn escape_codes_become_visible() {
        assert_eq!(printable("a\x1b[2J\u{202e}\nb"), "a\u{fffd}[2J\u{fffd} b");
    }
}
