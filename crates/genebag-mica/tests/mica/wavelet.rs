use genebag_mica::Wavelet;
use serde::Deserialize;

use crate::{assert_close, noise, peer};

#[test]
fn coefficients_are_those_of_pywavelets() {
    #[derive(Deserialize)]
    struct Case {
        signal: Vec<f64>,
        approximation: Vec<f64>,
        details: Vec<Vec<f64>>,
    }
    for case in peer::<[Case; 3]>("/cases") {
        let wavelet = Wavelet::transform(&case.signal, 12);
        assert_close(wavelet.approximation(), &case.approximation);
        assert_eq!(wavelet.details().len(), case.details.len());
        for (found, expected) in wavelet.details().zip(&case.details) {
            assert_close(found, expected);
        }
    }
}

#[test]
fn reconstruction_is_perfect_at_odd_and_even_lengths() {
    for length in (0..260).chain([2000, 5327, 12625]) {
        let signal = noise(1, length, 1).into_vec();
        for levels in [1, usize::MAX] {
            assert_close(&Wavelet::transform(&signal, levels).inverse(), &signal);
        }
    }
}

#[test]
fn each_doubling_of_the_length_allows_a_level() {
    let levels = [0, 15, 29, 30, 59, 60, 2000, 61440].map(Wavelet::max_levels);
    assert_eq!(levels, [0, 0, 0, 1, 1, 2, 7, 12]);
}
