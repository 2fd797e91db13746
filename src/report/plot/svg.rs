//! A scene as an SVG file.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::scene::{Anchor, Colour, INK, Scene, Shape};

pub(super) fn render(scene: &Scene) -> Vec<u8> {
    let (width, height) = scene.size;
    let shapes: String = scene.shapes.iter().map(|shape| element(shape) + "\n").collect();
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    let style = format!(r#"font-family="monospace" font-size="12" fill="{}""#, hex(INK));
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size} {style}>\n{shapes}</svg>\n")
        .into_bytes()
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Rectangle { corner: (x, y), size: (width, height), colour } => {
            format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}"/>"#,
                hex(*colour)
            )
        }
        Shape::Dots { corners, side, colour } => {
            let squares: String =
                corners.iter().map(|(x, y)| format!("M{x} {y}h{side}v{side}h-{side}z")).collect();
            format!(r#"<path d="{squares}" fill="{}"/>"#, hex(*colour))
        }
        Shape::Text { point: (x, y), anchor, text } => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            format!(r#"<text x="{x}" y="{}" text-anchor="{anchor}">{text}</text>"#, y + 4)
        }
        Shape::Image { corner: (x, y), size: (width, height), bitmap } => {
            let place = format!(
                r#"x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none""#
            );
            let crisp = r#"image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;
            format!(
                r#"<image {place} {crisp} href="data:image/png;base64,{}"/>"#,
                BASE64_STANDARD.encode(bitmap.encode())
            )
        }
    }
}
