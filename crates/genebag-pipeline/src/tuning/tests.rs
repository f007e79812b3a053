//! The shortcuts of tuning, against fitting every candidate on every split in double precision.

use genebag_core::{Labels, Matrix, Seed, Stop};
use genebag_prep::Prep;

use super::inner_folds::InnerFolds;
use super::searches::Searches;
use super::{Request, by_balanced_accuracy};
use crate::folds::{SampleSet, TrainingSet};
use crate::learner::Candidate;
use crate::{Genes, Method, MethodSettings};

const GENES: usize = 200;

/// Shows `check` cohorts from noise to easy ones, whose signal is in few genes or in all.
fn for_each_cohort(mut check: impl FnMut(InnerFolds<'_>, &[Request<'_>])) {
    let (prep, stop): (Prep, _) = ("gene-z".parse().unwrap(), Stop::new());
    let ids: Vec<String> = (0..GENES).map(|gene| format!("g{gene}")).collect();
    for number in 0..48 {
        let (class_count, seed) = (2 + number % 2, Seed::new(number as u64));
        let (markers, shift) = [(0, 0.0), (4, 2.0), (GENES, 0.3), (40, 0.6)][number / 2 % 4];
        let classes: Vec<usize> = (0..41).map(|sample| sample % class_count).collect();
        let mut draws = seed.draws();
        let values = Matrix::from_fn(classes.len(), GENES, |sample, gene| {
            let is_raised = gene < markers && gene % class_count == classes[sample];
            draws.normal() + if is_raised { shift } else { 0.0 }
        });
        let labels = Labels::new(classes, class_count).unwrap();
        let train =
            TrainingSet::new(SampleSet::bare(&values, None, true), &labels, seed, &stop).unwrap();
        let mut settings = MethodSettings::default();
        (settings.genes, settings.bags) = (Some("2,8,32,all,tuned,smallest".into()), 3);
        let (method, _) = Method::new(&settings, &ids, class_count).unwrap();
        let genes = if number / 8 % 3 == 2 { Genes::Smallest } else { Genes::Tuned };
        let requests =
            [Request { method: &method, genes, probabilities: true, keeps_scores: false }];
        check(InnerFolds::draw(&train, &prep, &requests), &requests);
    }
}

fn winners(searches: &Searches<'_>, request: &Request<'_>) -> Vec<Candidate> {
    searches.searches.iter().map(|search| search.winner(request)).collect()
}

#[test]
fn leaving_out_hopeless_fits_changes_no_winner() {
    let (mut left_out, mut won_by_all, mut won_by_counts) = (0, 0, 0);
    for_each_cohort(|folds, requests| {
        for start in [Searches::over_all_folds, Searches::without_each_fold] {
            let (mut quick, mut plain) = (start(&folds, requests), start(&folds, requests));
            quick.settle().unwrap();
            plain.fit_exactly(&Vec::from_iter(0..plain.jobs.len())).unwrap();
            assert_eq!(winners(&quick, &requests[0]), winners(&plain, &requests[0]));

            left_out += quick.fits_left_out();
            for winner in winners(&plain, &requests[0]) {
                won_by_all += usize::from(winner.genes == Genes::All);
                won_by_counts += usize::from(winner.genes != Genes::All);
            }
        }
    });
    assert!(left_out > 50 && won_by_all > 50 && won_by_counts > 50);
}

#[test]
fn fitting_all_genes_apart_changes_no_bit_of_the_probabilities() {
    for_each_cohort(|mut folds, requests| {
        assert!(folds.separates);
        let apart = by_balanced_accuracy(&folds, requests).unwrap().remove(0);
        folds.separates = false;
        let together = by_balanced_accuracy(&folds, requests).unwrap().remove(0);
        assert!(!apart.sigmoids.is_empty());
        assert_eq!((apart.candidate, apart.sigmoids), (together.candidate, together.sigmoids));
    });
}
