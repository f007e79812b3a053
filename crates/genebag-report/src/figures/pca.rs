use genebag_study::Overview;

use super::thinned;
use crate::svg::{Area, Axis, COLUMN, Canvas, Font, Legend, Plot, Point, Style};
use crate::words::{integer, whole_percent};

const MOST_POINTS: usize = 2000;
/// So many of the outermost samples are always drawn.
const OUTERMOST: usize = 200;
const MOST_NAMED: usize = 12;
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
    let place = |row: &[f64]| plot.at((row[0], row[1]));
    let places: Vec<Point> = overview.coordinates.iter_rows().map(place).collect();
    for sample in shown(&places, plot.at((0.0, 0.0))) {
        let style = own_level(sample).map_or(Style::OTHER, Style::nth);
        canvas.named_mark(places[sample], radius, style, &ids[sample]);
    }
    if ids.len() <= MOST_NAMED {
        name_points(&mut canvas, &places, ids, plot.area.centre().0);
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

/// Of very many samples, the outermost, among which any outlier is, and an even spread of the rest.
fn shown(places: &[Point], centre: Point) -> Vec<usize> {
    let distance = |sample: usize| (places[sample].0 - centre.0).hypot(places[sample].1 - centre.1);
    let mut order: Vec<usize> = (0..places.len()).collect();
    order.sort_by(|&a, &b| distance(b).total_cmp(&distance(a)));
    let (outer, inner) = order.split_at(OUTERMOST.min(order.len()));
    let spread = thinned(inner.len(), MOST_POINTS - OUTERMOST).map(|rank| inner[rank]);
    outer.iter().copied().chain(spread).collect()
}

/// Writes each name toward the middle, unless it would run into another point or its name.
fn name_points(canvas: &mut Canvas, places: &[Point], ids: &[String], middle: f64) {
    const ROOM: f64 = 110.0;
    let side = |x: f64| if x < middle { 1.0 } else { -1.0 };
    let span = |sample: usize| {
        let (x, _) = places[sample];
        let end = x + side(x) * (Font::TINY.width(&ids[sample]).min(ROOM) + 6.0);
        (x.min(end) - 2.0, x.max(end) + 2.0)
    };
    for (sample, (&(x, y), id)) in places.iter().zip(ids).enumerate() {
        let touches = |other: usize| {
            let overlap = span(other).0 < span(sample).1 && span(sample).0 < span(other).1;
            other != sample && overlap && (places[other].1 - y).abs() < 8.0
        };
        if !(0..places.len()).any(touches) {
            let font = if x < middle { Font::TINY } else { Font::TINY.ending() };
            canvas.text_within((x + 6.0 * side(x), y), ROOM, id, font);
        }
    }
}
