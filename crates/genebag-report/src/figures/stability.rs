use genebag_core::Measure;
use genebag_study::StabilityRow;

use super::dots::{self, Dot, Panel};
use crate::svg::Legend;
use crate::{Error, words};

/// Han and Li's two panels, δa and δr, and the mean success, with a line for each row.
///
/// A row is labelled by its method, and by its genes or its rule where that method's rows differ
/// in them. An undefined value is shown as `NA`.
///
/// # Errors
/// [`Error::Empty`] if there are no rows.
pub fn stability_figure(rows: &[StabilityRow]) -> Result<String, Error> {
    let reference = &rows.first().ok_or(Error::Empty("stability rows"))?.reference.method;
    let panel = |title: &str, hint: &str, line, measure: fn(&StabilityRow) -> Measure| {
        let dot = |row| Dot { value: measure(row).ok(), reference: line, interval: None };
        let dots = rows.iter().map(dot).collect();
        Panel { title: title.into(), hint: hint.into(), in_percent: false, dots }
    };
    let success = panel("(c) Mean success (%)", "Over the profiles", None, |row| row.mean_success);
    let panels = [
        panel("(a) Stability index δa", "Higher is steadier", None, |row| row.delta_a),
        panel("(b) Relative stability δr", "Lower is better", Some(0.0), |row| row.delta_r),
        Panel { in_percent: true, ..success },
    ];
    let mut legend = Legend::default();
    legend.remark(format!("δr: standard deviations by which success falls short of {reference}"));
    let labels = words::labels(&rows.iter().map(|row| &row.key).collect::<Vec<_>>());
    Ok(dots::draw("Stability across the profiles", &labels, &panels, &legend))
}
