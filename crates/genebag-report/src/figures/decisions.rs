//! The decision curve, and the success against the share of the calls that are made.

use genebag_study::NetBenefit;

use crate::svg::{Area, Axis, COLUMN, Canvas, Legend, Plot, Point, Stroke, Style};

/// The decision curve reaches this share of its highest value below 0.
const DEPTH: f64 = 0.25;
const HEIGHT: f64 = 230.0;

/// `None` without a curve.
pub(crate) fn net_benefit(curve: &[NetBenefit], positive: &str) -> Option<String> {
    // Acting on everyone at no cost is the best that can be done.
    let (highest, last) = (curve.first()?.on_all, curve.last()?.threshold);
    let mut canvas = Canvas::new(COLUMN);
    let x = Axis::covering(format!("Probability of {positive} at which to act"), [0.0, last], 6);
    let plot = frame(&mut canvas, x, Axis::covering("Net benefit", [-DEPTH * highest, highest], 7));
    let mut legend = Legend::default();
    let mut line = |name: &str, stroke: Stroke, value: fn(&NetBenefit) -> f64| {
        let points: Vec<Point> = curve.iter().map(|it| (it.threshold, value(it))).collect();
        for part in above(&points, plot.y.low) {
            canvas.line(part.into_iter().map(|point| plot.at(point)), stroke);
        }
        legend.line(name, stroke);
    };
    line("by the probability", Style::nth(0).stroke(), |it| it.by_probability);
    line("by the call", Style::nth(1).stroke(), |it| it.by_call);
    line("on everyone", Stroke::REFERENCE, |it| it.on_all);
    line("on no one", Stroke::AXIS, |_| 0.0);
    let height = legend.draw(&mut canvas, plot.area.bottom() + Plot::FOOT);
    Some(canvas.finish(height, "Decision curve"))
}

/// `chosen` is the point of the minimum probability, with its name. `None` without a curve.
pub(crate) fn success_by_share(curve: &[Point], chosen: Option<(Point, String)>) -> Option<String> {
    let in_percent = |(share, success): Point| (100.0 * share, 100.0 * success);
    let overall = in_percent(*curve.last()?).1;
    let mut canvas = Canvas::new(COLUMN);
    let points = curve.iter().chain(chosen.iter().map(|(point, _)| point));
    let successes = points.map(|&point| in_percent(point).1).chain([90.0, 100.0]);
    let x = Axis::covering("Share called, the surest first (%)", [0.0, 100.0], 6);
    let plot = frame(&mut canvas, x, Axis::covering("Success, or accuracy (%)", successes, 6));
    let mut legend = Legend::default();
    plot.level(&mut canvas, overall, Stroke::REFERENCE);
    canvas.line(curve.iter().map(|&point| plot.at(in_percent(point))), Style::nth(0).stroke());
    legend.line("all calls", Stroke::REFERENCE);
    if let Some((point, name)) = chosen {
        canvas.mark(plot.at(in_percent(point)), 4.0, Style::nth(1));
        legend.mark(name, Style::nth(1));
    }
    let height = legend.draw(&mut canvas, plot.area.bottom() + Plot::FOOT);
    Some(canvas.finish(height, "Success against the share called"))
}

fn frame(canvas: &mut Canvas, x: Axis, y: Axis) -> Plot {
    let outer = Area { left: 0.0, top: 8.0, width: canvas.width(), height: HEIGHT };
    let plot = Plot::within(outer, x, y);
    plot.draw_axes(canvas);
    plot
}

/// The parts of a line that lie above `floor`. Held at the floor, the rest would seem level.
fn above(points: &[Point], floor: f64) -> Vec<Vec<Point>> {
    let (mut parts, mut part) = (Vec::new(), Vec::new());
    for (at, &(x, y)) in points.iter().enumerate() {
        let (last_x, last_y) = points[at.saturating_sub(1)];
        if (last_y < floor) != (y < floor) {
            part.push((last_x + (x - last_x) * (floor - last_y) / (y - last_y), floor));
        }
        if y < floor {
            parts.push(std::mem::take(&mut part));
        } else {
            part.push((x, y));
        }
    }
    parts.push(part);
    parts.retain(|part| part.len() > 1);
    parts
}

#[cfg(test)]
mod tests {
    use super::above;

    #[test]
    fn a_line_ends_at_the_floor_and_starts_there_again() {
        let line = [(0.0, 1.0), (1.0, -1.0), (2.0, -3.0), (3.0, 1.0)];
        assert_eq!(above(&line, 0.0), [[(0.0, 1.0), (0.5, 0.0)], [(2.75, 0.0), (3.0, 1.0)]]);
    }
}
