//! A picture as shapes, which either format can draw. Coordinates are pixels from the top left.

pub(super) type Colour = [u8; 3];
pub(super) type Point = (i64, i64);

pub(super) const INK: Colour = [40, 40, 40];
pub(super) const PAPER: Colour = [255, 255, 255];
pub(super) const LETTER_WIDTH: i64 = 7;
/// A longer text would run off the page, so it is cut.
const LONGEST_TEXT: usize = 100;

/// Which part of a text stands at its point.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

pub(super) struct Bitmap {
    pub(super) size: Point,
    /// The pixels go row by row, from the top.
    pub(super) pixels: Vec<Colour>,
}

pub(super) enum Shape {
    Rectangle {
        corner: Point,
        size: Point,
        colour: Colour,
    },
    /// Squares of one size, by their top left corners.
    Dots {
        corners: Vec<Point>,
        side: i64,
        colour: Colour,
    },
    /// A text, which is centred on its point from top to bottom.
    Text {
        point: Point,
        anchor: Anchor,
        text: String,
    },
    /// A bitmap, which is stretched to its size without smoothing.
    Image {
        corner: Point,
        size: Point,
        bitmap: Bitmap,
    },
}

pub(super) struct Scene {
    pub(super) size: Point,
    pub(super) shapes: Vec<Shape>,
}

impl Scene {
    pub(super) fn new(width: i64, height: i64) -> Self {
        let mut scene = Self { size: (width, height), shapes: Vec::new() };
        scene.rectangle((0, 0), scene.size, PAPER);
        scene
    }

    pub(super) fn rectangle(&mut self, corner: Point, size: Point, colour: Colour) {
        self.shapes.push(Shape::Rectangle { corner, size, colour });
    }

    pub(super) fn dots(&mut self, centres: Vec<Point>, side: i64, colour: Colour) {
        let corners = centres.into_iter().map(|(x, y)| (x - side / 2, y - side / 2)).collect();
        self.shapes.push(Shape::Dots { corners, side, colour });
    }

    pub(super) fn text(&mut self, point: Point, anchor: Anchor, text: &str) {
        self.shapes.push(Shape::Text {
            point,
            anchor,
            text: text.chars().filter(|c| !c.is_control()).take(LONGEST_TEXT).collect(),
        });
    }

    pub(super) fn image(&mut self, corner: Point, size: Point, bitmap: Bitmap) {
        self.shapes.push(Shape::Image { corner, size, bitmap });
    }
}
