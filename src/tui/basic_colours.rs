//! For terminals with 8 or 16 colours.

use std::io::{self, Write};

use ratatui::style::Color;

/// Channels closer than this make a grey.
const MIN_TINT: u8 = 40;

/// The nearest of the six hues. Greys take the terminal's own ink, which reads on any background.
pub fn nearest_hue(colour: [u8; 3]) -> Color {
    let (low, high) = (colour.iter()).fold((255, 0), |(low, high), &part| {
        (part.min(low), part.max(high))
    });
    if high - low < MIN_TINT {
        return Color::Reset;
    }
    let [red, green, blue] = colour.map(f32::from);
    let degrees = (3f32.sqrt() * (green - blue))
        .atan2(2.0 * red - green - blue)
        .to_degrees();
    // The borders keep the first six models' colours apart.
    match degrees.rem_euclid(360.0) as u16 {
        20..75 => Color::Yellow,
        75..175 => Color::Green,
        175..200 => Color::Cyan,
        200..265 => Color::Blue,
        265..345 => Color::Magenta,
        _ => Color::Red,
    }
}

/// Crossterm names even the first eight colours by their index among 256, which such a terminal may
/// not understand. This gives them their own codes, a frame at a time.
pub struct PlainCodes<W> {
    output: W,
    frame: Vec<u8>,
}

impl<W> PlainCodes<W> {
    pub fn new(output: W) -> Self {
        Self {
            output,
            frame: Vec::new(),
        }
    }
}

impl<W: Write> Write for PlainCodes<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        const INDEXED: &[u8] = b"\x1b[38;5;";
        let (frame, mut plain) = (std::mem::take(&mut self.frame), Vec::new());
        let mut done = 0;
        for start in memchr::memmem::find_iter(&frame, INDEXED) {
            if let [b'0'..=b'7', b';' | b'm', ..] = frame[start + INDEXED.len()..] {
                plain.extend_from_slice(&frame[done..start]);
                plain.extend_from_slice(b"\x1b[3");
                done = start + INDEXED.len();
            }
        }
        plain.extend_from_slice(&frame[done..]);
        self.output.write_all(&plain)?;
        self.output.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn six_models_get_six_hues() {
        let hue = |crate::tui::theme::Rgb(red, green, blue)| nearest_hue([red, green, blue]);
        let hues = (0..6).map(|model| hue(crate::tui::theme::model(model)));
        assert_eq!(std::collections::HashSet::<Color>::from_iter(hues).len(), 6);
    }

    #[test]
    fn only_the_first_eight_colours_are_renamed() {
        let mut codes = PlainCodes::new(Vec::new());
        codes
            .write_all(b"\x1b[38;5;4;49m38;5;4m\x1b[38;5;42m")
            .unwrap();
        codes.flush().unwrap();
        assert_eq!(codes.output, b"\x1b[34;49m38;5;4m\x1b[38;5;42m");
    }
}
