//! A small drawing layer. It writes no ids, classes or style sheets, so that figures can share a
//! page and open alike in a browser and in a vector editor.

mod axis;
mod canvas;
mod font;
mod geometry;
mod legend;
mod plot;
mod style;

pub(crate) use axis::Axis;
pub(crate) use canvas::{COLUMN, Canvas, TWO_COLUMNS};
pub(crate) use font::Font;
pub(crate) use geometry::{Area, Point};
pub(crate) use legend::Legend;
pub(crate) use plot::Plot;
pub(crate) use style::{BLUE, GREY, INK, RULE, SHADE, Stroke, Style, WHITE};
