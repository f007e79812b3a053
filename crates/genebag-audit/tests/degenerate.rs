//! Odd cohorts get findings or none, and the same ones on any number of threads.

use std::collections::BTreeSet;

use genebag_audit::{Analysis, Finding, audit};
use genebag_cohort::{Annotations, Cohort, Roles};
use genebag_core::{Dataset, Draws, Matrix, Seed};

const VALUES: [fn(&mut Draws) -> f64; 9] = [
    |_| 0.0,
    |_| f64::NAN,
    |_| 7.0,
    |draws| draws.below(2) as f64,
    |draws| draws.normal(),
    |draws| 25.0 + draws.normal(),
    |draws| (3.0 + 2.0 * draws.normal()).exp().floor(),
    |draws| 1e300 * draws.normal(),
    |draws| 1e-300 * draws.uniform(),
];
const PREPS: [&str; 6] = ["auto", "none", "log2", "quantile", "vary=0:10,log-cpm", "sample-z"];

/// One class, or every other gene, has values of another kind than the rest.
fn odd_cohort(draws: &mut Draws) -> Cohort {
    let (samples, genes) = ([2, 3, 5, 14, 30][draws.below(5)], [1, 2, 9, 20, 70][draws.below(5)]);
    let kinds = [VALUES[draws.below(VALUES.len())], VALUES[draws.below(VALUES.len())]];
    let (by_gene, classes) = (draws.below(2) == 0, 2 + draws.below(2));
    let values = Matrix::from_fn(samples, genes, |sample, gene| {
        kinds[if by_gene { gene % 2 } else { sample % classes % 2 }](draws)
    });
    let texts = |count: usize, text: &dyn Fn(usize) -> String| Vec::from_iter((0..count).map(text));
    let ids = texts(samples, &|sample| format!("é{}_{}", sample / 2, sample % 2));
    let gene_ids = texts(genes, &|gene| ["AFFX-1", "age", "Ct", "é", "g"][gene.min(4)].into());
    let sheet = Annotations::from_columns([
        ("label", texts(samples, &|sample| ["-", "WT", "+"][sample % classes].into())),
        ("batch", texts(samples, &|sample| ["1", "2", "NA"][sample / 2 % 3].into())),
    ]);
    let dataset = Dataset::new(ids, gene_ids, values).unwrap();
    Cohort::new(dataset, sheet.unwrap(), &Roles::default()).unwrap()
}

#[test]
fn no_cohort_panics_or_depends_on_the_threads() {
    let pools = [1, 3].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build());
    let pools = pools.map(Result::unwrap);
    let mut kinds = BTreeSet::new();
    for seed in 0..1500 {
        let mut draws = Seed::new(seed).draws();
        let cohort = odd_cohort(&mut draws);
        let mut analysis = Analysis::default();
        analysis.prep = PREPS[draws.below(PREPS.len())].parse().ok();
        let [one, three]: [Vec<Finding>; 2] =
            pools.each_ref().map(|pool| pool.install(|| audit(&cohort, &analysis).unwrap()));
        assert_eq!(one, three, "seed {seed}");
        kinds.extend(one.iter().map(|finding| finding.kind));
    }
    assert!(kinds.len() >= 10, "the cohorts reach only {kinds:?}");
}

#[test]
fn a_cohort_whose_parts_do_not_fit_is_refused() {
    let mut cohort = odd_cohort(&mut Seed::new(1).draws());
    cohort.class_names.pop();
    assert!(audit(&cohort, &Analysis::default()).is_err());
}
