use genebag_metrics::CalibrationBin;

use crate::svg::{BLUE, COLUMN, Canvas, Legend, Plot, Stroke, Style};
use crate::words::{count, decimal};

pub(crate) const CAPTION: &str = "Calibration. Near the diagonal, a probability means what it says. Small points rest on few calls.";

/// `None` without probabilities.
pub(crate) fn draw(
    bins: &[CalibrationBin],
    class_names: &[String],
    brier: Option<f64>,
) -> Option<String> {
    let fullest = bins.iter().map(|bin| bin.count).max()?;
    let (predicted, observed) = match class_names {
        [_, positive] => {
            let positive = crate::words::class(positive);
            (format!("Probability of {positive}"), format!("Share that is {positive}"))
        }
        _ => ("Probability of the called class".into(), "Share of right calls".into()),
    };
    let mut canvas = Canvas::new(COLUMN);
    let plot = Plot::unit_square(&mut canvas, &predicted, &observed);
    let place = |bin: &CalibrationBin| plot.at((bin.predicted, bin.observed));
    canvas.line(bins.iter().map(place), Stroke::solid(BLUE, 0.8));
    for bin in bins {
        let radius = (8.0 * (bin.count as f64 / fullest as f64).sqrt()).max(1.5);
        canvas.named_mark(place(bin), radius, Style::nth(0), &count(bin.count, "call"));
    }
    let mut legend = Legend::default();
    legend.mark("area: number of calls", Style::nth(0));
    legend.line("ideal", Stroke::REFERENCE);
    if let Some(brier) = brier {
        legend.remark(format!("Brier score {}", decimal(brier)));
    }
    let height = legend.draw(&mut canvas, plot.area.bottom() + Plot::FOOT);
    Some(canvas.finish(height, "Calibration plot"))
}
