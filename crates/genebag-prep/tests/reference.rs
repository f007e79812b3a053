//! The step `reference`, against values worked out by hand.

use genebag_core::{Matrix, Samples, Seed};
use genebag_prep::{Error, FittedPrep, FittedStep, Prep};

const NA: f64 = f64::NAN;

fn bound(steps: &str, ids: &str) -> Result<Prep, Error> {
    steps.parse::<Prep>()?.with_gene_ids(&Vec::from_iter(ids.split(' ').map(String::from)))
}

fn prepare(prep: &Prep, train: &[[f64; 4]], test: &[[f64; 4]]) -> Result<Vec<f64>, Error> {
    let (fitted, _) = prep.fit(&Matrix::from_rows(train)?)?;
    Ok(fitted.apply(&Matrix::from_rows(test)?)?.to_matrix().into_vec())
}

const TRAIN: [[f64; 4]; 2] = [[5.0, 9.0, 19.0, 1.0], [9.0, 11.0, 21.0, 8.0]];

#[test]
fn each_sample_loses_the_mean_of_its_references() {
    let prep = bound("reference=B:C", "A B C D").unwrap();
    let found = prepare(&prep, &TRAIN, &[[1.0, 2.0, 4.0, 8.0], [11.0, 12.0, 14.0, 18.0]]);
    assert_eq!(found.unwrap(), [-2.0, -1.0, 1.0, 5.0].repeat(2));
}

#[test]
fn a_missing_reference_follows_the_others() {
    // B is 3 above its mean of 10, so C counts as 23, and the level is 18.
    let prep = bound("reference=B:C", "A B C D").unwrap();
    assert_eq!(prepare(&prep, &TRAIN, &[[20.0, 13.0, NA, 0.0]]).unwrap(), [2.0, -5.0, 5.0, -18.0]);

    let without = prepare(&prep, &TRAIN, &[TRAIN[0], [1.0, NA, NA, 2.0]]);
    assert_eq!(without, Err(Error::NoReferenceValue { sample: 1, gene: 1 }));
    assert_eq!(prepare(&prep, &TRAIN, &[[NA; 4]]).unwrap(), [-8.0, -5.0, 5.0, -10.5]);
}

#[test]
fn a_reference_that_training_never_measured_is_left_out() {
    let train = TRAIN.map(|[a, b, _, d]| [a, b, NA, d]);
    let found = prepare(&bound("reference=B:C", "A B C D").unwrap(), &train, &[TRAIN[0]]);
    assert_eq!(found.unwrap()[..2], [-4.0, 0.0]);
    let alone = prepare(&bound("reference=C", "A B C D").unwrap(), &train, &train);
    assert!(matches!(alone, Err(Error::Reference(_))));
}

#[test]
fn vary_spares_the_references() {
    let prep = bound("vary=0:5,reference=C", "A B C D").unwrap();
    let (fitted, _) = prep.fit(&Matrix::from_rows(&TRAIN).unwrap()).unwrap();
    assert_eq!((fitted.genes(), fitted.genes_read_together()), (vec![2, 3], vec![2]));
    assert_eq!(prepare(&prep, &TRAIN, &[TRAIN[0]]).unwrap(), [0.0, -18.0]);
    let without = prepare(&prep, &TRAIN, &[[1.0, 1.0, NA, 1.0]]);
    assert_eq!(without, Err(Error::NoReferenceValue { sample: 0, gene: 2 }));
}

#[test]
fn ids_keep_their_case_and_their_colons() {
    let genes = |steps, ids| bound(steps, ids).unwrap().reference_genes();
    assert_eq!(genes("Reference= Actb : ACTB:Actb", "ACTB x Actb"), [0, 2]);
    assert_eq!(genes("reference=HGNC:132:B:HGNC:7", "HGNC:7 HGNC:1 B HGNC:132"), [0, 2, 3]);
    assert_eq!(genes("reference=A", "A B A"), [0, 2]);
    assert_eq!(bound("LOG2,Reference=Actb", "Actb").unwrap().to_string(), "log2,reference=Actb");
}

#[test]
fn mistakes_are_explained() {
    let message = |steps| bound(steps, "A B").unwrap_err().to_string();
    assert!(message("reference=A:Z:b").contains("reference genes `Z`, `b`"));
    assert!(message("reference=A,B").contains("reference=A:B"));
    for steps in ["reference", "reference=", "reference=A::B", "reference=A:"] {
        assert!(message(steps).contains("as in reference=ACTB:GAPDH"));
    }
    let unbound = prepare(&"reference=A".parse().unwrap(), &TRAIN, &TRAIN);
    assert!(unbound.unwrap_err().to_string().contains("with_gene_ids"));
    for (genes, means) in [(vec![], vec![]), (vec![4], vec![0.0]), (vec![0], vec![NA])] {
        let step = FittedStep::Reference { genes: genes.into(), means: means.into() };
        assert!(FittedPrep::new(4, vec![step]).is_err());
    }
}

#[test]
fn a_matrix_too_large_to_copy_gives_the_plain_result() {
    let mut draws = Seed::new(1).draws();
    let values = Matrix::from_fn(30, 20_000, |_, _| (6.0 + draws.normal()).exp2());
    let ids: Vec<String> = (0..20_000).map(|gene| format!("g{gene}")).collect();
    let prep = "floor,log2,reference=g7:g19000".parse::<Prep>().unwrap();
    let mut logs = values.clone();
    let (_, rest) = prep.with_gene_ids(&ids).unwrap().apply_fixed(&mut logs).unwrap();
    let found = rest.fit(&logs).unwrap().1.to_matrix();
    for (found, raw) in found.iter_rows().zip(values.iter_rows()) {
        let level = (raw[7] * raw[19_000]).sqrt();
        let agrees = |(found, raw): (&f64, &f64)| (found - (raw / level).log2()).abs() < 1e-12;
        assert!(found.iter().zip(raw).all(agrees));
    }
}
