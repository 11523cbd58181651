//! Colours and text styles. The terminal's background is unknown, so every colour that touches
//! it has middling luminance, and reads on black and on white.

use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};

use crate::report::Run;
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rgb(pub u8, pub u8, pub u8);

pub const ACCENT: Rgb = Rgb(64, 148, 222);
pub const MUTED: Rgb = Rgb(132, 136, 146);
pub const FRAME: Rgb = Rgb(106, 110, 124);
pub const GOOD: Rgb = Rgb(0, 163, 122);
pub const WARNING: Rgb = Rgb(200, 134, 10);
pub const BAD: Rgb = Rgb(226, 80, 72);
/// The signs of weights and activities. No early class or model has these hues, and the blue in the green keeps the
/// two apart for colour-blind readers.
pub const NEGATIVE: Rgb = Rgb(240, 76, 88);
pub const POSITIVE: Rgb = Rgb(36, 204, 168);
/// Pictures paint their own background, and so look the same on every terminal.
pub const PICTURE: Rgb = Rgb(40, 42, 54);
pub const WHITE: Rgb = Rgb(255, 255, 255);

/// After Okabe and Ito's palette for colour-blind readers, with the lightest ones darkened.
const MODELS: [Rgb; 8] = [
    Rgb(48, 140, 222),
    Rgb(222, 136, 16),
    Rgb(0, 163, 122),
    Rgb(206, 108, 168),
    Rgb(40, 170, 204),
    Rgb(220, 90, 40),
    Rgb(156, 150, 20),
    Rgb(146, 122, 228),
];
const CLASS_PATTERNS: [char; 10] = ['-', '|', '/', '\\', '=', '+', '~', ':', '^', '%'];

impl Rgb {
    pub fn toward(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * share.clamp(0.0, 1.0)).round()
                as u8
        };
        Self(
            mix(self.0, other.0),
            mix(self.1, other.1),
            mix(self.2, other.2),
        )
    }

    pub fn faded(self) -> Self {
        self.toward(FRAME, 0.5)
    }

    pub fn style(self) -> Style {
        Style::new().fg(self.into())
    }

    pub fn paint(self, text: impl Into<String>) -> Span<'static> {
        Span::styled(text.into(), self.style())
    }

    pub fn bold(self, text: impl Into<String>) -> Span<'static> {
        Span::styled(text.into(), self.style().add_modifier(Modifier::BOLD))
    }
}

impl From<Rgb> for Color {
    fn from(Rgb(red, green, blue): Rgb) -> Self {
        Self::Rgb(red, green, blue)
    }
}

pub fn model(index: usize) -> Rgb {
    MODELS[index % MODELS.len()]
}

pub fn class(index: usize) -> Rgb {
    let [red, green, blue] = crate::report::plot::class_colour(index);
    Rgb(red, green, blue)
}

/// What fills a class's region where there is no colour.
pub fn class_pattern(index: usize) -> char {
    CLASS_PATTERNS[index % CLASS_PATTERNS.len()]
}

/// From low at 0 to high at 1, rising in lightness.
pub fn ramp(share: f32) -> Rgb {
    const STOPS: [Rgb; 4] = [
        Rgb(62, 40, 122),
        Rgb(44, 112, 152),
        Rgb(48, 172, 124),
        Rgb(228, 208, 60),
    ];
    let position = share.clamp(0.0, 1.0) * (STOPS.len() - 1) as f32;
    let stop = (position as usize).min(STOPS.len() - 2);
    STOPS[stop].toward(STOPS[stop + 1], position - stop as f32)
}

/// Red at -1, dark at 0, green at 1.
pub fn signed(value: f32) -> Rgb {
    PICTURE.toward(
        if value < 0.0 { NEGATIVE } else { POSITIVE },
        value.abs().powf(0.8),
    )
}

pub fn plain(text: impl Into<String>) -> Span<'static> {
    Span::raw(text.into())
}

pub fn bold(text: impl Into<String>) -> Span<'static> {
    Span::styled(text.into(), Modifier::BOLD)
}

pub fn muted(text: impl Into<String>) -> Span<'static> {
    MUTED.paint(text)
}

/// A model's letter and name, in its colour.
pub fn model_label(run: &Run, index: usize) -> Vec<Span<'static>> {
    vec![
        model(index).bold(text::letter(index)),
        model(index).paint(format!(" {}", run.name(index))),
    ]
}

/// A pane's name, followed by what it shows.
pub fn title(name: impl Into<String>, detail: impl Into<String>) -> Line<'static> {
    let detail = detail.into();
    Line::from(vec![
        bold(name),
        muted(if detail.is_empty() {
            detail
        } else {
            format!(" · {detail}")
        }),
    ])
}
