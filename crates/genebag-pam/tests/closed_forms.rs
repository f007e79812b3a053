//! Cases that can be worked out by hand, bags, and input that leaves little to learn.

use genebag_core::{Labels, Matrix, Samples, Seed, Stop};
use genebag_pam::{Error, Path, Priors};

fn noise(samples: usize, genes: usize) -> Matrix {
    let mut draws = Seed::new(samples as u64).draws();
    Matrix::from_fn(samples, genes, |_, _| draws.normal())
}

fn in_turn(samples: usize, classes: usize) -> Labels {
    Labels::new((0..samples).map(|sample| sample % classes).collect(), classes).unwrap()
}

fn fit(x: &Matrix, labels: &Labels) -> Result<Path, Error> {
    Path::fit(x, labels, Priors::Shares, &Stop::new())
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert!((found - expected).abs() < 1e-10, "{found} is not {expected}");
    }
}

#[test]
fn one_gene_gives_the_log_odds_of_two_normal_classes() {
    // The means are 1 and 7, and the deviation and s0 are √2. The class factor is 1/2.
    let x = Matrix::new(4, 1, [0.0, 6.0, 2.0, 8.0]).unwrap();
    let path = fit(&x, &in_turn(4, 2)).unwrap();
    let largest = 3.0 / 2.0_f64.sqrt();
    assert_close(&path.thresholds()[..2], &[largest, largest * 28.0 / 29.0]);
    for (threshold, centroids) in [(0.0, [1.0, 7.0]), (largest / 3.0, [2.0, 6.0])] {
        let classifier = path.classifier(threshold).unwrap();
        let weight = (centroids[1] - centroids[0]) / 8.0;
        assert_close(classifier.centroids().as_slice(), &centroids);
        assert_close(classifier.weights().as_slice(), &[weight]);
        assert_close(classifier.intercepts(), &[-4.0 * weight]);
    }
}

#[test]
fn the_path_starts_with_the_priors_alone() {
    let (x, labels) = (noise(5, 9), in_turn(5, 2));
    for (priors, odds) in [(Priors::Shares, 2.0 / 3.0), (Priors::Equal, 1.0_f64)] {
        let path = Path::fit(&x, &labels, priors, &Stop::new()).unwrap();
        let classifier = path.classifier(path.thresholds()[0]).unwrap();
        assert!(classifier.genes().is_empty());
        assert_close(classifier.scores(&x).unwrap().as_slice(), &[odds.ln(); 5]);
        assert_eq!(path.refit(path.thresholds()[0], &x, &[2; 5], &Stop::new()), Ok(classifier));
    }
}

#[test]
fn any_number_of_genes_has_a_threshold() {
    let path = fit(&noise(12, 40), &in_turn(12, 3)).unwrap();
    for count in 0..45 {
        assert_eq!(path.genes(path.threshold_for(count)).len(), count.min(40));
    }
}

#[test]
fn a_bag_has_its_own_means_and_deviation_and_the_s0_of_the_training_set() {
    // The deviations are √2, √8 and √32, and only the first gene differs between the classes.
    let rows = [[0.0, 0.0, 0.0], [6.0, 0.0, 0.0], [2.0, 4.0, 8.0], [8.0, 4.0, 8.0]];
    let x = Matrix::from_rows(&rows).unwrap();
    let path = fit(&x, &in_turn(4, 2)).unwrap();
    // This bag holds 0, 0 and 6, 8: the means are 3.5 ± 3.5, and the deviation is 1.
    let member = path.refit(1.0, &x, &[2, 1, 0, 1], &Stop::new()).unwrap();
    let offset = 3.5 - (1.0 + 8.0_f64.sqrt()) / 2.0;
    assert_eq!(member.genes(), [0]);
    assert_close(member.centroids().as_slice(), &[3.5 - offset, 3.5 + offset]);
}

#[test]
fn a_bag_of_every_sample_once_is_the_single_classifier_on_any_thread_count() {
    let (x, labels) = (noise(150, 4100), in_turn(150, 4));
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let [one, three] = [1, 3].map(|threads| on(threads).install(|| fit(&x, &labels).unwrap()));
    for &threshold in one.thresholds() {
        assert_eq!(one.classifier(threshold), three.refit(threshold, &x, &[1; 150], &Stop::new()));
        assert_eq!(one.classifier(threshold), three.classifier(threshold));
    }
}

#[test]
fn constant_genes_are_never_used_and_change_nothing_once_they_are_the_majority() {
    let (varying, labels) = (noise(9, 4), in_turn(9, 3));
    let value = |sample, gene| if gene < 4 { varying[(sample, gene)] } else { 0.1 * gene as f64 };
    let mut padded = Matrix::from_fn(9, 20, value);
    padded[(0, 7)] = padded[(0, 7)].next_up();
    let [with, without] = [&padded, &varying].map(|x| fit(x, &labels).unwrap().classifier(0.0));
    assert_eq!(with, without);
    assert!(fit(&Matrix::zeros(9, 3), &labels).unwrap().genes(0.0).is_empty());
}

#[test]
fn a_duplicated_gene_enters_with_its_twin_and_has_its_weight() {
    let x = noise(10, 5).pick_genes(&[0, 1, 2, 3, 4, 0, 1, 2, 3, 4]).unwrap().to_matrix();
    let path = fit(&x, &in_turn(10, 2)).unwrap();
    for &threshold in &path.thresholds()[1..] {
        let classifier = path.classifier(threshold).unwrap();
        assert!(classifier.genes().chunks(2).all(|twins| twins[1] == twins[0] + 5));
        assert!(classifier.weights().row(0).chunks(2).all(|twins| twins[0] == twins[1]));
    }
}

#[test]
fn one_to_three_samples_in_a_class_are_told_apart() {
    for samples in 2..=6 {
        let x = Matrix::from_fn(samples, 3, |sample, gene| (sample % 2 * gene) as f64);
        let classifier = fit(&x, &in_turn(samples, 2)).unwrap().classifier(0.0).unwrap();
        for (sample, score) in classifier.scores(&x).unwrap().as_slice().iter().enumerate() {
            assert_eq!(*score > 0.0, sample % 2 == 1, "{samples} samples");
        }
    }
}

#[test]
fn bad_input_is_an_error() {
    let (x, labels, stop) = (noise(6, 3), in_turn(6, 2), Stop::new());
    assert!(matches!(fit(&x, &in_turn(5, 2)), Err(Error::Shape(_))));
    assert_eq!(fit(&x, &in_turn(6, 1)).err(), Some(Error::EmptyClass));
    assert_eq!(fit(&x, &Labels::from_positive(&[true; 6])).err(), Some(Error::EmptyClass));
    assert_eq!(fit(&noise(6, 0), &labels).err(), Some(Error::NoGenes));

    let path = fit(&x, &labels).unwrap();
    for bad in [f64::NAN, f64::INFINITY, 1e200] {
        for sample in [0, 5] {
            let mut damaged = x.clone();
            damaged[(sample, 1)] = bad;
            assert_eq!(fit(&damaged, &labels).err(), Some(Error::NotFinite));
        }
    }
    let missing = Matrix::from_fn(1, 3, |_, _| f64::NAN);
    assert_eq!(path.classifier(0.0).unwrap().scores(&missing), Err(Error::NotFinite));
    assert!(matches!(path.classifier(0.0).unwrap().scores(&noise(1, 2)), Err(Error::Shape(_))));
    assert_eq!(
        [-1.0, f64::NAN].map(|it| path.classifier(it)),
        [const { Err(Error::Threshold) }; 2]
    );
    assert_eq!(path.refit(0.0, &x, &[1, 0, 1, 0, 1, 0], &stop), Err(Error::EmptyClass));
    assert!(matches!(path.refit(0.0, &x, &[1; 5], &stop), Err(Error::Shape(_))));
    stop.request();
    assert!(matches!(Path::fit(&x, &labels, Priors::Equal, &stop), Err(Error::Stopped(_))));
}
