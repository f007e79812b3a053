use genebag_core::{Labels, Samples, Stop};
use genebag_enet::{ElasticNet, Path, Refit};

use crate::conditions::{objective, weight};
use crate::simulated::Data;

#[test]
fn a_weight_counts_as_copies_of_its_sample() {
    let net = ElasticNet::default().with_tolerance(1e-5).unwrap();
    for classes in [2, 3] {
        let data = Data::new(3, 40, 200, classes).counted(3);
        let copies: Vec<usize> =
            (0..40).flat_map(|sample| vec![sample; data.weights[sample] as usize]).collect();
        let values = data.values.pick_samples(&copies).unwrap();
        let repeated = net.fit(&values, &data.labels.pick(&copies).unwrap()).unwrap();
        for (own, other) in data.try_fit(net).unwrap().steps().iter().zip(repeated.steps()) {
            assert!((own.lambda() / other.lambda() - 1.0).abs() < 1e-12);
            assert!((objective(&data, own, 0.5) - objective(&data, other, 0.5)).abs() < 1e-9);
            for gene in 0..200 {
                assert!((weight(own, 0, gene) - weight(other, 0, gene)).abs() < 1e-4);
            }
        }
    }
}

#[test]
fn exchanging_two_classes_negates_the_scores() {
    let data = Data::new(4, 37, 600, 2).counted(4);
    let scores = data.fit(0.5).scores(&data.values).unwrap();
    let exchanged = Data { labels: Labels::from_positive(&data.labels.is_class(0)), ..data };
    for (own, other) in scores.iter().zip(exchanged.fit(0.5).scores(&exchanged.values).unwrap()) {
        let negated: Vec<f64> = other.as_slice().iter().map(|score| -score).collect();
        assert_eq!(own.as_slice(), negated);
    }
}

#[test]
fn the_threads_change_no_byte() {
    // Large enough for every loop that shares out its work.
    let data = Data::new(5, 270, 16_000, 2);
    for net in [ElasticNet::default().up_to_step(40), ElasticNet::new(0.0).unwrap().up_to_step(2)] {
        let on = |threads| -> Path {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| data.try_fit(net).unwrap())
        };
        assert!(on(1) == on(3));
    }
}

#[test]
fn a_path_that_ends_early_has_the_same_steps() {
    for classes in [2, 4] {
        let data = Data::new(6, 40, 300, classes);
        let whole = data.fit(0.5);
        for last in [0, 1, 37, 99, 1000] {
            let short = data.try_fit(ElasticNet::default().up_to_step(last)).unwrap();
            assert_eq!(short.steps(), &whole.steps()[..=last.min(99)]);
        }
        for count in [0, 2, 16, 300] {
            let short = data.try_fit(ElasticNet::default().up_to_genes(count)).unwrap();
            let last = short.steps().len() - 1;
            assert_eq!(short.steps(), &whole.steps()[..=last]);
            assert!(short.steps().iter().all(|step| step.genes().len() <= count));
            assert!(last == 99 || whole.steps()[last + 1].genes().len() > count);
        }
    }
}

#[test]
fn a_score_is_the_intercept_plus_the_weighted_values() {
    let (path, new) = (Data::new(7, 30, 50, 3).fit(0.5), Data::new(8, 5, 50, 3).values);
    for (step, scores) in path.steps().iter().zip(path.scores(&new).unwrap()) {
        assert_eq!(scores, step.scores(&new).unwrap());
        for (sample, class) in [(0, 0), (2, 1), (4, 2)] {
            let terms =
                (0..new.gene_count()).map(|gene| weight(step, class, gene) * new[(sample, gene)]);
            assert!(
                (step.intercepts()[class] + terms.sum::<f64>() - scores[(sample, class)]).abs()
                    < 1e-12
            );
        }
    }
}

#[test]
fn a_refit_depends_on_no_earlier_one() {
    let data = Data::new(9, 30, 100, 2);
    let refit = Refit::new(&data.values, &data.labels, &data.fit(0.5).steps()[70]).unwrap();
    let (bag, stop) = (data.counted(1), Stop::new());
    let first = refit.fit(&bag.weights, &stop).unwrap();
    assert_ne!(first, refit.fit(&[1.0; 30], &stop).unwrap());
    assert_eq!(first, refit.fit(&bag.weights, &stop).unwrap());
}
