use crate::svg::{COLUMN, Canvas, Legend, Plot, Stroke, Style};
use crate::words::decimal;

/// One curve for two classes, or else one for each. `None` if every curve is empty.
pub(crate) fn draw(
    curves: &[Vec<(f64, f64)>],
    class_names: &[String],
    auc: Option<f64>,
) -> Option<String> {
    if curves.iter().all(Vec::is_empty) {
        return None;
    }
    let mut canvas = Canvas::new(COLUMN);
    let plot = Plot::unit_square(&mut canvas, "1 − specificity", "Sensitivity");
    let mut legend = Legend::default();
    let (names, mean) = match class_names {
        [_, _] => (&class_names[1..], ""),
        _ => (class_names, "Mean "),
    };
    for (index, (curve, name)) in curves.iter().zip(names).enumerate() {
        if !curve.is_empty() {
            let stroke = Style::nth(index).stroke();
            let mut points: Vec<_> = curve.iter().map(|&point| plot.at(point)).collect();
            // Thousands of samples give steps far finer than print.
            points.dedup_by(|next, kept| (next.0 - kept.0).hypot(next.1 - kept.1) < 0.3);
            canvas.line(points, stroke);
            legend.line(name, stroke);
        }
    }
    legend.line("chance", Stroke::REFERENCE);
    if let Some(auc) = auc {
        legend.remark(format!("{mean}AUC {}", decimal(auc)));
    }
    let height = legend.draw(&mut canvas, plot.area.bottom() + Plot::FOOT);
    Some(canvas.finish(height, "ROC curve"))
}
