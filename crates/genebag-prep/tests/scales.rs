//! Which scale `auto` takes values for.

use genebag_core::{Matrix, Seed};
use genebag_prep::Scale;

/// 20 samples by 500 genes, each a function of a standard normal value.
fn values(from_normal: impl Fn(f64) -> f64) -> Matrix {
    let mut draws = Seed::new(1).draws();
    Matrix::from_fn(20, 500, |_, _| from_normal(draws.normal()))
}

fn counts(median: f64, normal: f64) -> f64 {
    (median * (1.6 * normal).exp()).round()
}

#[test]
fn each_kind_of_values_is_known() {
    type FromNormal = fn(f64) -> f64;
    let cases: [(&str, FromNormal, Scale); 13] = [
        ("counts", |z| counts(30.0, z), Scale::Counts),
        ("shallow counts", |z| counts(0.3, z), Scale::Counts),
        ("estimated counts", |z| counts(30.0, z) + if z > 0.5 { 0.37 } else { 0.0 }, Scale::Counts),
        ("normalised counts", |z| counts(30.0, z) * 1.013, Scale::Abundances),
        ("low FPKM", |z| counts(30.0, z) / 77.7, Scale::Abundances),
        ("logged counts", |z| (counts(2.0, z) + 1.0).log2(), Scale::Logged),
        ("intensities", |z| 300.0 * z.exp(), Scale::Intensities),
        ("zeros for missing", |z| if z < -1.0 { 0.0 } else { counts(1e6, z) }, Scale::Intensities),
        ("beta values", |z| 1.0 / (1.0 + (3.0 * z).exp()), Scale::Proportions),
        ("percentages", |z| (100.0 / (1.0 + (3.0 * z).exp())).round(), Scale::Percentages),
        ("scores of 0 to 3", |z| (z + 1.0).round().clamp(0.0, 3.0), Scale::Logged),
        ("logs with a few slips", |z| if z > 3.0 { 812.0 } else { 8.0 + z }, Scale::Logged),
        ("ratios", |z| z.exp(), Scale::Ratios),
    ];
    for (name, from_normal, scale) in cases {
        assert_eq!(Scale::of(&values(from_normal)), scale, "{name}");
    }
}

#[test]
fn a_failed_sample_does_not_make_counts_of_intensities() {
    let mut intensities = values(|z| (100.0 * z.exp()).ceil());
    intensities.row_mut(3).fill(0.0);
    assert_eq!(Scale::of(&intensities), Scale::Intensities);
}
