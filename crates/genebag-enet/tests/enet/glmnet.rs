//! Against glmnet's paths, which fixtures/peers/enet.R wrote.

use genebag_core::{Labels, Matrix};
use genebag_enet::ElasticNet;

use crate::conditions::{objective, weight};
use crate::simulated::Data;

#[derive(serde::Deserialize)]
struct Fixture {
    values: Vec<Vec<f64>>,
    cases: Vec<Case>,
}

#[derive(serde::Deserialize)]
struct Case {
    alpha: f64,
    classes: Vec<usize>,
    sample_weights: Vec<f64>,
    steps: Vec<PeerStep>,
}

#[derive(serde::Deserialize)]
struct PeerStep {
    step: usize,
    lambda: f64,
    objective: f64,
    /// For each score, the intercept and then each gene's weight.
    coefficients: Vec<Vec<f64>>,
}

fn compare(tolerance: f64, objective_within: f64, coefficients_within: f64) {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/peers/enet.json");
    let fixture: Fixture = serde_json::from_str(&std::fs::read_to_string(file).unwrap()).unwrap();
    assert_eq!(fixture.cases.len(), 6);
    for Case { alpha, classes, sample_weights, steps } in fixture.cases {
        let class_count = 1 + classes.iter().max().unwrap();
        let labels = Labels::new(classes, class_count).unwrap();
        let values = Matrix::from_rows(&fixture.values).unwrap();
        let data = Data { values, labels, weights: sample_weights };
        let net = ElasticNet::new(alpha).unwrap().with_tolerance(tolerance).unwrap();
        let path = data.try_fit(net).unwrap();
        for peer in steps {
            let own = &path.steps()[peer.step];
            let case = format!("α {alpha}, {class_count} classes, step {}", peer.step);
            assert!((own.lambda() / peer.lambda - 1.0).abs() < 1e-9, "{case}");
            let excess = objective(&data, own, alpha) - peer.objective;
            assert!(excess.abs() < objective_within, "{case}: {excess}");
            for (score, expected) in peer.coefficients.iter().enumerate() {
                let weights = (0..data.values.columns()).map(|gene| weight(own, score, gene));
                for (found, expected) in
                    [own.intercepts()[score]].into_iter().chain(weights).zip(expected)
                {
                    assert!(
                        (found - expected).abs() < coefficients_within,
                        "{case}: {found}, {expected}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_default_reaches_glmnets_optimum() {
    compare(1e-3, 1e-6, 2e-2);
}

#[test]
fn a_small_tolerance_gives_glmnets_coefficients() {
    compare(1e-6, 1e-9, 1e-3);
}
