//! Fits a finished frame to what the terminal can show: fewer colours, none, or ASCII only.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Color;

use super::basic_colours::nearest_hue;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Colours {
    None,
    /// Six hues for text. Pictures are drawn as they are without colour.
    Basic,
    Indexed,
    Full,
}

#[derive(Debug, Clone, Copy)]
pub struct Look {
    pub colours: Colours,
    pub ascii: bool,
}

impl Look {
    pub fn from_environment(ascii: bool) -> Self {
        Self::of(|name| std::env::var(name).unwrap_or_default(), ascii)
    }

    /// A terminal that is not known to be old gets 256 colours, and an unset locale gets UTF-8, since
    /// SSH and containers drop the variables that would say more.
    fn of(variable: impl Fn(&str) -> String, ascii: bool) -> Self {
        let terminal = variable("TERM");
        let is_monochrome =
            terminal == "dumb" || terminal.starts_with("vt") && !terminal.starts_with("vte");
        let is_console = ["linux", "ansi", "cons25"].contains(&&*terminal);
        let is_basic = ["xterm", "screen", "tmux", "rxvt", "putty"].contains(&&*terminal)
            || ["-color", "-8color", "-16color"]
                .iter()
                .any(|end| terminal.ends_with(end));
        let colours = match variable("COLORTERM").as_str() {
            _ if !variable("NO_COLOR").is_empty() => Colours::None,
            "truecolor" | "24bit" => Colours::Full,
            _ if is_monochrome => Colours::None,
            _ if is_console || is_basic => Colours::Basic,
            _ => Colours::Indexed,
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .map(&variable)
            .into_iter()
            .find(|own| !own.is_empty());
        let lacks_unicode =
            locale.is_some_and(|own| !own.to_lowercase().replace('-', "").contains("utf8"));
        // A console's font has no braille.
        let ascii = ascii || lacks_unicode || is_monochrome || is_console;
        Self { colours, ascii }
    }

    /// Whether colour alone can carry a picture.
    pub fn has_colour(self) -> bool {
        matches!(self.colours, Colours::Indexed | Colours::Full)
    }

    pub fn adapt(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if self.ascii && !cell.symbol().is_ascii() {
                to_ascii(cell);
            }
            if self.colours == Colours::Basic {
                cell.bg = Color::Reset;
            }
            for colour in [&mut cell.fg, &mut cell.bg] {
                *colour = match (self.colours, *colour) {
                    (Colours::None, _) => Color::Reset,
                    (Colours::Basic, Color::Rgb(red, green, blue)) => {
                        nearest_hue([red, green, blue])
                    }
                    (Colours::Indexed, Color::Rgb(red, green, blue)) => {
                        Color::Indexed(nearest_indexed([red, green, blue]))
                    }
                    (_, colour) => colour,
                };
            }
        }
    }
}

/// xterm's colours from 16 on are a cube of six levels, then 24 greys.
fn nearest_indexed(colour: [u8; 3]) -> u8 {
    /// The cube has no dark tints, and grey would hide which class a region belongs to.
    const MIN_TINT: u8 = 20;
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let (low, high) = colour.iter().fold((255, 0), |(low, high), &part| {
        (part.min(low), part.max(high))
    });
    if high - low < MIN_TINT {
        return 232 + ((low.midpoint(high).saturating_sub(3)) / 10).min(23);
    }
    let mut levels = colour.map(|part| {
        (0..6)
            .min_by_key(|&level| LEVELS[usize::from(level)].abs_diff(part))
            .unwrap_or(0)
    });
    if levels == [levels[0]; 3] {
        let strongest = colour.iter().position(|&part| part == high).unwrap_or(0);
        levels[strongest] = (levels[strongest] + 1).min(5);
    }
    16 + 36 * levels[0] + 6 * levels[1] + levels[2]
}

fn to_ascii(cell: &mut Cell) {
    let symbol = cell.symbol().chars().next().unwrap_or(' ');
    let substitute = match symbol {
        '▀' => {
            cell.bg = cell.fg;
            ' '
        }
        '▁'..='█' => b"_.,-=+*#"[symbol as usize - '▁' as usize] as char,
        '⠀'..='⣿' => {
            let dots = symbol as u32 - '⠀' as u32;
            match (dots & 0x1b != 0, dots & 0xe4 != 0) {
                (true, true) => '*',
                (true, false) => '\'',
                _ => '.',
            }
        }
        _ => stand_in(symbol),
    };
    cell.set_char(substitute);
}

/// Only a user's own text, in another script, is left with `?`.
pub fn stand_in(symbol: char) -> char {
    match crate::text::unaccented(symbol) {
        letter if letter.is_ascii() => letter,
        '─' | '╌' | '−' | '–' | '—' | '⁻' => '-',
        '━' | '═' => '=',
        '│' | '┃' | '‖' => '|',
        '╱' | '÷' => '/',
        '╲' => '\\',
        '─'..='╿' => '+',
        '·' | '░' | '…' => '.',
        '▒' => ':',
        '▉'..='▟' | '■' | '▪' => '#',
        '▸' | '▶' | '→' | '›' | '≥' => '>',
        '◂' | '◀' | '←' | '‹' | '≤' => '<',
        '↑' | '▲' => '^',
        '↓' | '▼' | '√' => 'v',
        '●' | '•' | '◆' | '✓' => '*',
        '○' | '∘' => 'o',
        '×' | 'ˣ' | '✗' => 'x',
        '±' | '≈' => '~',
        // Spanish reads well enough without its opening marks.
        '¿' | '¡' => ' ',
        '«' | '»' | '“' | '”' => '"',
        '‘' | '’' => '\'',
        'µ' | 'μ' => 'u',
        'α' => 'a',
        'β' => 'b',
        'δ' => 'd',
        'η' => 'n',
        'θ' => 't',
        'λ' => 'l',
        'σ' => 's',
        'Δ' => 'D',
        'Σ' => 'S',
        'Φ' => 'F',
        'ᵀ' => 'T',
        '¹' => '1',
        '²' => '2',
        '³' => '3',
        _ => '?',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_of_the_palette_keep_their_index() {
        assert_eq!(
            [[255, 0, 0], [95, 135, 215], [128, 128, 128]].map(nearest_indexed),
            [196, 68, 244]
        );
    }

    #[test]
    fn accents_are_dropped_and_signs_have_stand_ins() {
        let ascii = |text: &str| String::from_iter(text.chars().map(stand_in));
        assert_eq!(
            ascii("¿Ñandú, pingüino, «ÉPOCA»"),
            " Nandu, pinguino, \"EPOCA\""
        );
        assert_eq!(ascii("¡‹›Δαβθδσ■▪≥≤┃"), " <>Dabtds##><|");
    }

    #[test]
    fn the_environment_says_what_a_terminal_can_show() {
        for (variables, colours, ascii) in [
            ("", Colours::Indexed, false),
            ("TERM=xterm-kitty LANG=es_MX.utf8", Colours::Indexed, false),
            (
                "TERM=xterm COLORTERM=truecolor LC_CTYPE=UTF-8",
                Colours::Full,
                false,
            ),
            (
                "TERM=xterm-16color LANG=en_US.UTF-8 LC_ALL=C",
                Colours::Basic,
                true,
            ),
            (
                "TERM=xterm-256color LANG=es_ES.ISO-8859-1",
                Colours::Indexed,
                true,
            ),
            ("TERM=linux LANG=C.UTF-8", Colours::Basic, true),
            ("TERM=vt100", Colours::None, true),
        ] {
            let pairs = || variables.split(' ').filter_map(|pair| pair.split_once('='));
            let value = |name: &str| {
                pairs()
                    .find(|pair| pair.0 == name)
                    .map_or("", |pair| pair.1)
                    .to_string()
            };
            let look = Look::of(value, false);
            assert_eq!((look.colours, look.ascii), (colours, ascii), "{variables}");
        }
    }

    #[test]
    fn a_dark_tint_does_not_turn_grey() {
        assert_eq!(nearest_indexed([62, 58, 100]), 60);
    }
}
