//! Colours, marks and dashes. Series differ in all three, so none relies on colour alone.

use super::Point;

pub(crate) const INK: &str = "#1c2128";
pub(crate) const GREY: &str = "#59626d";
pub(crate) const RULE: &str = "#e1e4e8";
pub(crate) const SHADE: &str = "#f0f1f3";
pub(crate) const WHITE: &str = "#fff";
pub(crate) const BLUE: &str = "#0072b2";

/// Okabe and Ito's palette, without its yellow, which is faint on white.
const COLOURS: [&str; 7] = [BLUE, "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", INK];
const DASHES: [&str; 5] = ["", "6 2.5", "1.5 2.5", "7 2 1.5 2", "3 2"];
/// Outlines of about the area of the unit circle. The empty one is that circle.
const SHAPES: [&[Point]; 6] = [
    &[],
    &[(0.0, -1.4), (1.3, 0.9), (-1.3, 0.9)],
    &[(-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)],
    &[(0.0, -1.3), (1.2, 0.0), (0.0, 1.3), (-1.2, 0.0)],
    &[(0.0, 1.4), (1.3, -0.9), (-1.3, -0.9)],
    &[(1.4, 0.0), (-0.9, 1.3), (-0.9, -1.3)],
];

#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    pub(super) colour: &'static str,
    pub(super) width: f64,
    pub(super) dash: &'static str,
}

impl Stroke {
    pub(crate) const AXIS: Self = Self::solid(GREY, 0.8);
    pub(crate) const GRID: Self = Self::solid(RULE, 0.6);
    /// For chance, a baseline or a threshold.
    pub(crate) const REFERENCE: Self = Self { dash: "4 3", ..Self::AXIS };

    pub(crate) const fn solid(colour: &'static str, width: f64) -> Self {
        Self { colour, width, dash: "" }
    }
}

/// The look of one series.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) colour: &'static str,
    pub(super) outline: &'static [Point],
    dash: &'static str,
}

impl Style {
    /// For what has no series of its own.
    pub(crate) const OTHER: Self = Self { colour: "#9aa1a9", outline: &[], dash: "" };

    /// The three cycles have coprime lengths, so the first 35 series all differ as marks and as lines.
    pub(crate) fn nth(index: usize) -> Self {
        Self {
            colour: COLOURS[index % COLOURS.len()],
            outline: SHAPES[index % SHAPES.len()],
            dash: DASHES[index % DASHES.len()],
        }
    }

    pub(crate) fn stroke(self) -> Stroke {
        Stroke { colour: self.colour, width: 1.5, dash: self.dash }
    }
}
