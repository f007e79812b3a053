//! Labelled rows, with a dot for each in every panel.

use genebag_metrics::Interval;

use crate::metric::ShownMetric;
use crate::svg::{Area, Axis, BLUE, Canvas, Font, Legend, Plot, Stroke, Style, TWO_COLUMNS};
use crate::words::fixed;

const ROW: f64 = 17.0;
const TOP: f64 = 24.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Dot {
    pub(crate) value: Option<f64>,
    pub(crate) interval: Option<Interval>,
    /// What the value is set against. It is drawn as a dashed line through the row.
    pub(crate) reference: Option<f64>,
}

pub(crate) struct Panel {
    pub(crate) title: String,
    /// Says how to read the axis.
    pub(crate) hint: String,
    /// Whether the values are fractions to be shown in per cent.
    pub(crate) in_percent: bool,
    /// One for each row.
    pub(crate) dots: Vec<Dot>,
}

impl Panel {
    pub(crate) fn of(metric: ShownMetric<'_>, dots: Vec<Dot>) -> Self {
        let (title, in_percent) = (metric.axis_title(), metric.is_rate());
        Self { title, hint: String::new(), in_percent, dots }
    }

    fn draw(&self, canvas: &mut Canvas, outer: Area) {
        let (factor, decimals) = if self.in_percent { (100.0, 1) } else { (1.0, 3) };
        let number = |dot: &Dot| dot.value.map_or("NA".into(), |v| fixed(factor * v, decimals));
        let numbers: Vec<String> = self.dots.iter().map(number).collect();
        let extent = self.dots.iter().flat_map(|dot| {
            [dot.value, dot.reference, dot.interval.map(|i| i.low), dot.interval.map(|i| i.high)]
        });
        let width = outer.width - Font::SMALL.widest(&numbers, 60.0) - 8.0;

        let plot = Plot {
            area: Area { width, ..outer },
            x: Axis::covering("", extent.flatten().map(|value| factor * value), 6),
            y: Axis::bare("", 0.0, 1.0),
        };
        canvas.text_within((outer.left, 12.0), outer.width, &self.title, Font::LABEL.bold());
        plot.draw_horizontal_axis(canvas);
        let below = (outer.left, outer.bottom() + 25.0);
        canvas.text_within(below, outer.width + 10.0, &self.hint, Font::TICK);

        let across = |value: f64| plot.across(factor * value);
        for (row, (dot, number)) in self.dots.iter().zip(&numbers).enumerate() {
            let y = middle(row);
            canvas.line([(outer.left, y), (plot.area.right(), y)], Stroke::GRID);
            if let Some(x) = dot.reference.map(across) {
                canvas.line([(x, y - ROW / 2.0), (x, y + ROW / 2.0)], Stroke::REFERENCE);
            }
            if let Some(Interval { low, high, .. }) = dot.interval {
                canvas.line([(across(low), y), (across(high), y)], Stroke::solid(BLUE, 1.5));
            }
            if let Some(value) = dot.value {
                canvas.mark((across(value), y), 3.4, Style::nth(0));
            }
            canvas.text((outer.right(), y), number, Font::SMALL.ending());
        }
    }
}

fn middle(row: usize) -> f64 {
    TOP + ROW * (row as f64 + 0.5)
}

pub(crate) fn draw(title: &str, labels: &[String], panels: &[Panel], legend: &Legend) -> String {
    const GAP: f64 = 26.0;
    let mut canvas = Canvas::new(TWO_COLUMNS);
    // The margin is for a wider font than Helvetica.
    let label_width = (1.15 * Font::SMALL.widest(labels, 190.0)).min(190.0);
    for (row, label) in labels.iter().enumerate() {
        let at = (label_width + 6.0, middle(row));
        canvas.text_within(at, label_width, label, Font::SMALL.ending());
    }
    let (left, height) = (label_width + 18.0, ROW * labels.len() as f64);
    let pitch = (TWO_COLUMNS - left + GAP - 6.0) / panels.len() as f64;
    for (index, panel) in panels.iter().enumerate() {
        let left = left + pitch * index as f64;
        panel.draw(&mut canvas, Area { left, top: TOP, width: pitch - GAP, height });
    }
    let foot = if panels.iter().all(|panel| panel.hint.is_empty()) { 20.0 } else { 34.0 };
    let height = legend.draw(&mut canvas, TOP + height + foot);
    canvas.finish(height, title)
}

/// Explains the lines of a figure whose dots have intervals and a reference.
pub(crate) fn legend(reference: &str) -> Legend {
    let mut legend = Legend::default();
    legend.marked_line("estimate and 95% interval", Style::nth(0));
    legend.line(reference, Stroke::REFERENCE);
    legend
}
