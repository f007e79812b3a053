//! Metrics against the size of the training sets.

use genebag_metrics::Metric;
use genebag_study::LearningRow;

use crate::metric::ShownMetric;
use crate::svg::{Area, Axis, BLUE, Canvas, Font, Legend, Plot, Style, TWO_COLUMNS};
use crate::words::integer;

const TOP: f64 = 24.0;
const HEIGHT: f64 = 165.0;

/// A panel for each metric.
pub(crate) fn draw(rows: &[LearningRow], metrics: &[Metric]) -> String {
    let mut canvas = Canvas::new(TWO_COLUMNS);
    let width = TWO_COLUMNS / metrics.len() as f64;
    let mut has_band = false;
    for (index, &metric) in metrics.iter().enumerate() {
        let own: Vec<&LearningRow> = rows.iter().filter(|row| row.metric == metric.name).collect();
        let outer = Area { left: width * index as f64, top: TOP, width, height: HEIGHT };
        has_band |= draw_panel(&mut canvas, outer, ShownMetric::new(metric), &own);
    }
    let mut legend = Legend::default();
    legend.marked_line("mean", Style::nth(0));
    if has_band {
        legend.remark("Bands: ±1 sd, over the repeats or, for AUC, the splits");
    }
    let height = legend.draw(&mut canvas, TOP + HEIGHT + Plot::FOOT);
    canvas.finish(height, "Learning curve")
}

/// Returns whether it has a band.
fn draw_panel(
    canvas: &mut Canvas,
    outer: Area,
    metric: ShownMetric<'_>,
    rows: &[&LearningRow],
) -> bool {
    let (factor, (floor, ceiling)) = (metric.axis_factor(), metric.limits());
    let (mut means, mut lower, mut upper) = (Vec::new(), Vec::new(), Vec::new());
    for row in rows {
        let (size, Ok(mean)) = (row.training_samples as f64, row.mean) else { continue };
        means.push((size, factor * mean));
        if let Ok(sd) = row.sd {
            lower.push((size, factor * (mean - sd).max(floor)));
            upper.push((size, factor * (mean + sd).min(ceiling)));
        }
    }

    let tick = |row: &&LearningRow| (row.training_samples as f64, integer(row.training_samples));
    let ticks: Vec<(f64, String)> = rows.iter().map(tick).collect();
    let range = Axis::covering("Training samples", ticks.iter().map(|tick| tick.0), 1);
    let heights = means.iter().chain(&lower).chain(&upper).map(|point| point.1);
    let mut y = Axis::covering("", heights, 7);
    y.ticks.retain(|(value, _)| *value <= factor * ceiling * (1.0 + 1e-9));
    let plot = Plot::within(outer, Axis { ticks, ..range }, y);
    let above = (plot.area.left, outer.top - 12.0);
    canvas.text_within(above, plot.area.width, &metric.axis_title(), Font::LABEL.bold());
    plot.draw_axes(canvas);

    let has_band = lower.len() > 1;
    if has_band {
        canvas.band(lower.iter().chain(upper.iter().rev()).map(|&point| plot.at(point)), BLUE);
    }
    canvas.line(means.iter().map(|&point| plot.at(point)), Style::nth(0).stroke());
    means.iter().for_each(|&point| canvas.mark(plot.at(point), 2.8, Style::nth(0)));
    has_band
}
