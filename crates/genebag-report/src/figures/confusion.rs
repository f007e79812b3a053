use genebag_metrics::Confusion;

use crate::svg::{Area, COLUMN, Canvas, Font, INK, Stroke, TWO_COLUMNS, WHITE};
use crate::words::{integer, percent};

/// For no calls, and then for each fifth of a row.
const BLUES: [&str; 6] = [WHITE, "#e6f0f7", "#c2dbec", "#8fbedc", "#2a7cb5", "#085d94"];
const MOST_IN_ONE_COLUMN: usize = 6;
const LONGEST_NAME: f64 = 90.0;

pub(crate) fn draw(confusion: &Confusion, names: &[String]) -> String {
    let classes = names.len();
    let mut canvas = Canvas::new(if classes > MOST_IN_ONE_COLUMN { TWO_COLUMNS } else { COLUMN });
    let name_width = Font::SMALL.widest(names, LONGEST_NAME);
    let left = name_width + 28.0;
    let across = (canvas.width() - left - 10.0) / classes as f64;
    let down = across.min((170.0 / classes as f64).max(32.0));
    let names_lie_flat = name_width < across - 4.0;
    let top = 28.0 + if names_lie_flat { 10.0 } else { name_width };
    let area = Area { left, top, width: across * classes as f64, height: down * classes as f64 };

    let share = |truth: usize, call: usize| {
        let total: usize = (0..classes).map(|call| confusion.count(truth, call)).sum();
        (total > 0).then(|| confusion.count(truth, call) as f64 / total as f64)
    };
    let shade = |truth, call| share(truth, call).map_or(0, |share| (5.0 * share).ceil() as usize);
    let shades: Vec<Vec<usize>> =
        (0..classes).map(|truth| (0..classes).map(|call| shade(truth, call)).collect()).collect();
    canvas.cells(area, &shades, &BLUES);
    for edge in (0..=classes).map(|edge| edge as f64) {
        let (x, y) = (left + edge * across, top + edge * down);
        canvas.line([(x, top), (x, area.bottom())], Stroke::GRID);
        canvas.line([(left, y), (area.right(), y)], Stroke::GRID);
    }

    let middle = |index: usize, size: f64| (index as f64 + 0.5) * size;
    for (truth, row) in shades.iter().enumerate() {
        for (call, &shade) in row.iter().enumerate() {
            let (x, y) = (left + middle(call, across), top + middle(truth, down));
            let colour = if shade > 3 { WHITE } else { INK };
            let calls = integer(confusion.count(truth, call));
            if down >= 32.0 && (shade > 0 || classes <= MOST_IN_ONE_COLUMN) {
                canvas.text((x, y - 6.0), &calls, Font::LABEL.bold().centred().coloured(colour));
                let share = share(truth, call).map_or("NA".into(), percent);
                canvas.text((x, y + 7.0), &share, Font::SMALL.centred().coloured(colour));
            } else if shade > 0 && Font::TINY.width(&calls) < across {
                canvas.text((x, y), &calls, Font::TINY.centred().coloured(colour));
            }
        }
    }

    // With scores of classes, only every so many rows have room for a name.
    for (class, name) in names.iter().enumerate().step_by((10.0 / down).ceil() as usize) {
        let (x, y) = (left + middle(class, across), top + middle(class, down));
        canvas.text_within((left - 5.0, y), name_width, name, Font::SMALL.ending());
        let (above, font) =
            if names_lie_flat { (9.0, Font::SMALL.centred()) } else { (5.0, Font::SMALL.upward()) };
        canvas.text_within((x, top - above), name_width, name, font);
    }
    canvas.text((area.centre().0, 12.0), "Call", Font::LABEL.centred());
    canvas.text((10.0, area.centre().1), "True class", Font::LABEL.centred().upward());
    canvas.finish(area.bottom() + 6.0, "Confusion matrix")
}
