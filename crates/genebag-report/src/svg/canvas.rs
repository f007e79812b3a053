use std::fmt::{self, Display, Write};

use askama::filters::{Html, escape};

use super::{Area, Font, Point, Stroke, Style, WHITE};
use crate::words::printable;

/// A journal's column of 90 mm, in units of 1/96 inch.
pub(crate) const COLUMN: f64 = 340.0;
pub(crate) const TWO_COLUMNS: f64 = 2.0 * COLUMN;

/// A length to a tenth of a unit. Integers print several times faster than floats.
struct Tenths(f64);

impl Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = (self.0 * 10.0).round() as i64;
        let sign = if tenths < 0 { "-" } else { "" };
        match (tenths.unsigned_abs() / 10, tenths.unsigned_abs() % 10) {
            (whole, 0) => write!(f, "{sign}{whole}"),
            (whole, tenth) => write!(f, "{sign}{whole}.{tenth}"),
        }
    }
}

fn escaped(text: &str) -> impl Display {
    let Ok(text) = escape(text, Html);
    text
}

fn through(points: impl IntoIterator<Item = Point>) -> String {
    let mut path = String::new();
    for (x, y) in points {
        let command = if path.is_empty() { 'M' } else { 'L' };
        append(&mut path, format_args!("{command}{} {}", Tenths(x), Tenths(y)));
    }
    path
}

fn append(text: &mut String, more: fmt::Arguments<'_>) {
    // Writing to a string cannot fail.
    let _ = text.write_fmt(more);
}

/// A figure of a fixed width, whose height is known once it is drawn.
pub(crate) struct Canvas {
    width: f64,
    body: String,
}

impl Canvas {
    pub(crate) fn new(width: f64) -> Self {
        Self { width, body: String::new() }
    }

    pub(crate) fn width(&self) -> f64 {
        self.width
    }

    /// The title is what a screen reader says.
    pub(crate) fn finish(self, height: f64, title: &str) -> String {
        let millimetres = |length: f64| Tenths(length * 25.4 / 96.0);
        let (printed_width, printed_height) = (millimetres(self.width), millimetres(height));
        let (width, height) = (Tenths(self.width), Tenths(height));
        let (title, body) = (escaped(title), self.body);
        printable(format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{printed_width}mm' \
             height='{printed_height}mm' viewBox='0 0 {width} {height}' role='img' \
             aria-label='{title}' font-family='Helvetica, Arial, sans-serif'>\n\
             <rect width='{width}' height='{height}' fill='{WHITE}'/>\n{body}</svg>\n"
        ))
    }

    pub(crate) fn line(&mut self, points: impl IntoIterator<Item = Point>, stroke: Stroke) {
        let (path, Stroke { colour, width, dash }) = (through(points), stroke);
        if path.is_empty() {
            return;
        }
        self.add(format_args!("<path d='{path}' fill='none' stroke='{colour}'"));
        if !dash.is_empty() {
            self.add(format_args!(" stroke-dasharray='{dash}'"));
        }
        self.add(format_args!(" stroke-width='{width}' stroke-linejoin='round'/>\n"));
    }

    /// A faint polygon, through which others show.
    pub(crate) fn band(&mut self, outline: impl IntoIterator<Item = Point>, colour: &str) {
        let path = through(outline);
        if !path.is_empty() {
            self.add(format_args!("<path d='{path}z' fill='{colour}' fill-opacity='0.09'/>\n"));
        }
    }

    pub(crate) fn fill(&mut self, area: Area, colour: &str) {
        let [x, y, width, height] = [area.left, area.top, area.width, area.height].map(Tenths);
        self.add(format_args!(
            "<rect x='{x}' y='{y}' width='{width}' height='{height}' fill='{colour}'/>\n"
        ));
    }

    /// Divides an area into a grid, row by row, with each cell's index into `colours`.
    pub(crate) fn cells(&mut self, area: Area, grid: &[Vec<usize>], colours: &[&str]) {
        let Some(columns) = grid.first().map(Vec::len).filter(|&columns| columns > 0) else {
            return;
        };
        let mut paths = vec![String::new(); colours.len()];
        for (y, row) in grid.iter().enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|left, right| left == right) {
                append(&mut paths[run[0]], format_args!("M{x} {y}h{}v1H{x}z", run.len()));
                x += run.len();
            }
        }
        let (across, down) = (area.width / columns as f64, area.height / grid.len() as f64);
        let (left, top) = (Tenths(area.left), Tenths(area.top));
        self.add(format_args!(
            "<g transform='matrix({across:.4} 0 0 {down:.4} {left} {top})' \
             shape-rendering='crispEdges'>\n"
        ));
        for (path, colour) in paths.iter().zip(colours).filter(|(path, _)| !path.is_empty()) {
            self.add(format_args!("<path d='{path}' fill='{colour}'/>\n"));
        }
        self.body += "</g>\n";
    }

    pub(crate) fn mark(&mut self, at: Point, radius: f64, style: Style) {
        self.named_mark(at, radius, style, "");
    }

    /// A mark whose name shows under the pointer.
    pub(crate) fn named_mark(&mut self, (x, y): Point, radius: f64, style: Style, name: &str) {
        let element = if style.outline.is_empty() {
            let [x, y, radius] = [x, y, radius].map(Tenths);
            self.add(format_args!("<circle cx='{x}' cy='{y}' r='{radius}'"));
            "circle"
        } else {
            let corners = style.outline.iter().map(|(dx, dy)| (x + dx * radius, y + dy * radius));
            self.add(format_args!("<path d='{}z'", through(corners)));
            "path"
        };
        self.add(format_args!(" fill='{}'", style.colour));
        if name.is_empty() {
            self.body += "/>\n";
        } else {
            self.add(format_args!("><title>{}</title></{element}>\n", escaped(name)));
        }
    }

    /// The point is level with the middle of the letters.
    pub(crate) fn text(&mut self, (x, y): Point, text: &str, font: Font) {
        let Font { size, colour, anchor, bold, upward } = font;
        let to_baseline = 0.35 * size;
        if upward {
            let (x, y) = (Tenths(x + to_baseline), Tenths(y));
            self.add(format_args!("<text transform='translate({x} {y}) rotate(-90)'"));
        } else {
            self.add(format_args!("<text x='{}' y='{}'", Tenths(x), Tenths(y + to_baseline)));
        }
        let weight = if bold { " font-weight='bold'" } else { "" };
        self.add(format_args!(
            " font-size='{}' fill='{colour}' text-anchor='{anchor}'{weight}>{}</text>\n",
            Tenths(size),
            escaped(text)
        ));
    }

    /// As much of a text as fits in `room`.
    pub(crate) fn text_within(&mut self, at: Point, room: f64, text: &str, font: Font) {
        self.text(at, &font.fit(text, room), font);
    }

    fn add(&mut self, markup: fmt::Arguments<'_>) {
        append(&mut self.body, markup);
    }
}
