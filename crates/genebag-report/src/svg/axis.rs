use crate::words::fixed;

/// A range of values, with a title and labelled ticks.
#[derive(Clone)]
pub(crate) struct Axis {
    pub(crate) title: String,
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) ticks: Vec<(f64, String)>,
}

impl Axis {
    pub(crate) fn bare(title: impl Into<String>, low: f64, high: f64) -> Self {
        Self { title: title.into(), low, high, ticks: Vec::new() }
    }

    /// From 0 to 1, with room for a mark at either end.
    pub(crate) fn unit(title: &str) -> Self {
        Self::covering(title, [0.0, 1.0], 6)
    }

    /// Holds every finite value, with round ticks that cut it into at most `parts` parts.
    pub(crate) fn covering(
        title: impl Into<String>,
        values: impl IntoIterator<Item = f64>,
        parts: usize,
    ) -> Self {
        let (low, high) = extent(values);
        let margin = 0.04 * (high - low);
        let mut axis = Self::bare(title, low - margin, high + margin);
        let least = (axis.high - axis.low) / parts as f64;
        let exponent = least.log10().floor() as i32;
        let steps = [(1.0, exponent), (2.0, exponent), (5.0, exponent)];
        let size = |(digit, exponent): (f64, i32)| digit * 10f64.powi(exponent);
        let step = steps.into_iter().find(|&step| size(step) >= least);
        let step @ (_, exponent) = step.unwrap_or((1.0, exponent.saturating_add(1)));
        let first = (axis.low / size(step)).ceil();
        let values = (0..=parts).map(|index| (first + index as f64) * size(step));
        let tick = |value: f64| (value, tick_label(value, exponent));
        axis.ticks = values.filter(|&value| value <= axis.high).map(tick).collect();
        axis
    }

    /// How far along the axis a value lies, from 0 to 1. One beyond an end lies at that end.
    pub(crate) fn share(&self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }
}

/// The least and the greatest finite value, moved apart if they are as good as equal.
fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let finite = values.into_iter().filter(|value| value.is_finite());
    let ends = finite.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (low, high) = ends.unwrap_or((0.0, 1.0));
    if high - low > 1e-6 * high.abs().max(1e-12) {
        return (low, high);
    }
    let margin = if high.abs() < 1e-12 { 1.0 } else { 0.05 * high.abs() };
    (low - margin, high + margin)
}

/// `exponent` is that of the step between ticks.
fn tick_label(value: f64, exponent: i32) -> String {
    match exponent {
        _ if value == 0.0 => "0".into(),
        -4..=4 => fixed(value, (-exponent).max(0) as usize),
        _ => {
            let digits = (value.abs().log10().floor() as i32 - exponent).clamp(0, 6) as usize;
            format!("{value:.digits$e}").replace('-', "−")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Axis;

    fn labels(values: &[f64]) -> Vec<String> {
        let axis = Axis::covering("", values.iter().copied(), 6);
        axis.ticks.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_at_every_scale() {
        assert_eq!(labels(&[0.0, 1.0]), ["0", "0.2", "0.4", "0.6", "0.8", "1.0"]);
        assert_eq!(labels(&[-31.0, 45.0, f64::NAN]), ["−20", "0", "20", "40"]);
        assert_eq!(labels(&[0.0, 2.1e12]), ["0", "5e11", "1.0e12", "1.5e12", "2.0e12"]);
        assert_eq!(labels(&[-2e-9, 2e-9]), ["−2e−9", "−1e−9", "0", "1e−9", "2e−9"]);
    }

    #[test]
    fn equal_values_lie_in_the_middle() {
        for value in [0.0, 1.0, -7e20] {
            let axis = Axis::covering("", [value, value], 6);
            assert!((axis.share(value) - 0.5).abs() < 1e-9);
            assert!(axis.ticks.len() > 1);
        }
    }
}
