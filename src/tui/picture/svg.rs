//! A picture as SVG.

use super::{BACKGROUND, Picture, Shape};
use crate::tui::theme::Rgb;

fn fill(Rgb(red, green, blue): Rgb) -> String {
    format!(r##"fill="#{red:02x}{green:02x}{blue:02x}""##)
}

fn element((shape, colour): &(Shape, Rgb)) -> String {
    let fill = fill(*colour);
    match shape {
        Shape::Block([x, y, width, height]) => format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {fill} shape-rendering="crispEdges"/>"#
        ),
        Shape::Dot([x, y, radius]) => format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {fill}/>"#),
        Shape::Glyph([x, y], text, is_bold) => {
            let weight = if *is_bold {
                r#" font-weight="bold""#
            } else {
                ""
            };
            let text = crate::report::figures::escape(text);
            format!(
                r#"<text x="{x}" y="{}" {fill}{weight}>{text}</text>"#,
                y + 18.0
            )
        }
    }
}

pub fn encode(picture: &Picture) -> String {
    let ([width, height], background) = (picture.size, fill(BACKGROUND));
    let elements = Vec::from_iter(picture.shapes.iter().map(element)).join("\n");
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="monospace" font-size="19">
<rect width="{width}" height="{height}" {background}/>
{elements}
</svg>
"#
    )
}
