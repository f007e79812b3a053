use genebag_study::Overview;

use super::thinned;
use crate::svg::{Area, Axis, COLUMN, Canvas, Legend, Plot, Style};
use crate::words::{integer, whole_percent};

const MOST_POINTS: usize = 2000;
/// Beyond this many, a reader cannot tell the marks apart.
const MOST_LEVELS: usize = 20;

/// `levels` gives each sample's index into `names`, if it has one.
pub(crate) fn draw(
    overview: &Overview,
    ids: &[String],
    column: &str,
    names: &[String],
    levels: &[Option<usize>],
) -> String {
    let axis = |component: usize| {
        let share = whole_percent(overview.shares[component]);
        let values = overview.coordinates.iter_rows().map(|row| row[component]);
        Axis::covering(format!("PC{} ({share} of the variance)", component + 1), values, 7)
    };
    let mut canvas = Canvas::new(COLUMN);
    let outer = Area { left: 0.0, top: 8.0, width: COLUMN, height: 250.0 };
    let plot = Plot::within(outer, axis(0), axis(1));
    plot.draw_axes(&mut canvas);

    let own_level = |sample: usize| levels[sample].filter(|&level| level < MOST_LEVELS);
    let radius = (36.0 / (ids.len() as f64).sqrt()).clamp(1.3, 3.4);
    for sample in thinned(ids.len(), MOST_POINTS) {
        let row = overview.coordinates.row(sample);
        let style = own_level(sample).map_or(Style::OTHER, Style::nth);
        canvas.named_mark(plot.at((row[0], row[1])), radius, style, &ids[sample]);
    }

    let mut legend = Legend::default();
    legend.remark(format!("{column}:"));
    for (level, name) in names.iter().enumerate().take(MOST_LEVELS) {
        legend.mark(name, Style::nth(level));
    }
    if (0..ids.len()).any(|sample| own_level(sample).is_none()) {
        legend.mark(if names.len() > MOST_LEVELS { "other" } else { "not given" }, Style::OTHER);
    }
    if ids.len() > MOST_POINTS {
        legend.remark(format!("{} of {} samples", integer(MOST_POINTS), integer(ids.len())));
    }
    let height = legend.draw(&mut canvas, outer.bottom() + Plot::FOOT);
    canvas.finish(height, &format!("The samples on two principal components, by {column}"))
}
