//! Cohorts that lack some of a model's genes, and a second adaptation.

use genebag_pipeline::{Adapting, Error};

use super::{
    GENES, accuracy, adapt, assert_close, brighter, changed, fit, raw, scores, simulate, warnings,
    with_genes,
};

#[test]
fn a_dropped_gene_is_neither_needed_nor_read() {
    let (training, (whole, classes)) = (simulate(&[20, 20], 1), simulate(&[15, 15], 2));
    let part = with_genes(&whole, 2..GENES);
    for options in ["", "prep=sample-z,gene-z", "method=pam", "kernel=rbf", "method=mica-svm"] {
        let (adapted, _) = adapt(&fit(&training, options), &part);
        assert!(accuracy(&adapted, &part, &classes) >= 0.9, "{options}");
        assert_eq!(warnings(&adapted.predict(&part).unwrap().1), [""; 0], "{options}");
        assert_eq!(scores(&adapted, &whole), scores(&adapted, &part));
        assert_eq!(adapted.predict_filling(&part).unwrap(), adapted.predict(&part).unwrap());
        assert!(matches!(
            adapted.predict(&with_genes(&whole, 3..GENES)),
            Err(Error::MissingGenes(_))
        ));
    }
}

#[test]
fn the_weight_that_remains_decides_between_a_note_a_warning_and_an_error() {
    let (training, (new, _)) = (simulate(&[20, 20], 1), simulate(&[15, 15], 2));
    let model = fit(&training, "genes=10");
    // A gene's weight is the change of the score when the gene rises by its training deviation.
    let weight = |gene: usize| {
        let column = training.0.values().iter_rows().map(|row| row[gene]);
        let sd = column.collect::<genebag_metrics::Mean>().sd().unwrap();
        let raised = changed(&new, |own, value| value + if own == gene { sd } else { 0.0 });
        (scores(&model, &raised)[0] - scores(&model, &new)[0]).abs()
    };
    let weights: Vec<f64> = (0..GENES).map(weight).collect();
    let mut outcomes = Vec::new();
    for first in 0..10 {
        let share = weights[first..].iter().sum::<f64>() / weights.iter().sum::<f64>();
        outcomes.push(match model.adapt(&with_genes(&new, first..GENES), &Adapting::default()) {
            Ok((adapted, notes)) => {
                assert_close(&[adapted.adaptation().unwrap().weight_kept], &[share]);
                warnings(&notes).len()
            }
            Err(_) => 2,
        });
        assert_eq!(outcomes[first], usize::from(share < 0.8) + usize::from(share < 0.2));
    }
    outcomes.dedup();
    assert_eq!(outcomes, [0, 1, 2]);
}

#[test]
fn an_earlier_adaptation_leaves_no_trace() {
    let between = raw(&with_genes(&simulate(&[5, 25], 3).0, 3..GENES));
    for sizes in [&[20, 20][..], &[15, 15, 15]] {
        let (training, last) = (simulate(sizes, 1), brighter(&simulate(sizes, 2).0));
        for options in ["rule=vote", "method=pam", "threshold=tuned", "prep=rank,gene-z"] {
            let model = fit(&training, options);
            let (direct, _) = adapt(&model, &last);
            let (twice, _) = adapt(&adapt(&model, &between).0, &last);
            assert_close(&scores(&twice, &last), &scores(&direct, &last));
            assert_eq!(twice.adaptation(), direct.adaptation());
        }
    }
}
