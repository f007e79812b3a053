use genebag_core::{Seed, Stop};
use genebag_enet::{ElasticNet, Refit};

use crate::conditions::{TOLERANCE, assert_optimal_path, violation};
use crate::simulated::Data;

const ALPHAS: [f64; 6] = [0.5, 1.0, 0.0, 0.9, 0.05, 0.0005];

/// From fewer samples than one vector holds to more genes than one block of the sketch.
fn of_random_size(seed: u64, classes: usize) -> Data {
    let mut draws = Seed::new(seed).child("size", 0).draws();
    let genes = 1 + draws.below([8, 100, 700, 1200, 40][seed as usize % 5]);
    Data::new(seed, 3 * classes + draws.below(70), genes, classes)
}

#[test]
fn logistic_paths_meet_the_kkt_conditions() {
    for seed in 0..30 {
        assert_optimal_path(&of_random_size(seed, 2), ALPHAS[seed as usize % 6]);
    }
}

#[test]
fn multinomial_paths_meet_the_kkt_conditions() {
    for seed in 0..18 {
        assert_optimal_path(
            &of_random_size(seed, 3 + seed as usize % 4),
            ALPHAS[seed as usize % 6],
        );
    }
}

#[test]
fn weighted_paths_meet_the_kkt_conditions() {
    for seed in 30..48 {
        let data = of_random_size(seed, 2 + usize::from(seed % 7 < 3)).counted(seed);
        assert_optimal_path(&data, ALPHAS[seed as usize % 6]);
    }
}

#[test]
fn refits_meet_the_kkt_conditions_on_their_steps_genes() {
    for seed in 50..80 {
        let alpha = ALPHAS[seed as usize % 6];
        let data = of_random_size(seed, 2 + seed as usize % 4);
        let path = data.fit(alpha);
        let bag = data.counted(seed);
        for step in path.steps().iter().step_by(11) {
            let refit = Refit::new(&bag.values, &bag.labels, step).unwrap();
            let member = refit.fit(&bag.weights, &Stop::new()).unwrap();
            assert_eq!((member.genes(), member.lambda()), (step.genes(), step.lambda()));
            assert!(member.converged(), "seed {seed}");
            assert!(violation(&bag, &member, alpha, step.genes()) < TOLERANCE, "seed {seed}");
        }
    }
}

#[test]
fn the_first_lambda_is_the_smallest_without_genes_and_the_last_a_hundredth_of_it() {
    for classes in [2, 3] {
        let data = Data::new(1, 40, 900, classes).counted(1);
        let path = data.fit(0.5);
        let steps = path.steps();
        assert!(steps[0].genes().is_empty() && !steps[1].genes().is_empty());
        // At any smaller λ, the gene with the largest gradient would violate its condition.
        let all: Vec<usize> = (0..900).collect();
        assert!(violation(&data, &steps[0], 0.5, &all) < 1e-12);
        assert!(violation(&data, &steps[0], 0.5 - 1e-9, &all) > 1e-9);
        for pair in steps.windows(2) {
            assert!(((pair[1].lambda() / pair[0].lambda()).powi(99) - 0.01).abs() < 1e-12);
        }
    }
}

#[test]
fn a_smaller_tolerance_is_met() {
    let data = Data::new(2, 50, 300, 2);
    let path = data.try_fit(ElasticNet::default().with_tolerance(1e-6).unwrap()).unwrap();
    let all: Vec<usize> = (0..300).collect();
    for step in &path.steps()[..50] {
        assert!(violation(&data, step, 0.5, &all) < 2e-5);
    }
    assert!(path.steps().iter().all(|step| step.converged()));
}
