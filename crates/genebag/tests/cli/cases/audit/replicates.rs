use super::advice::{assert_cured, evaluate, finding, kinds};
use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

/// Noise in which each `size` samples in a row are of one individual.
fn replicated(size: usize, deviation: f64, id: fn(usize, usize) -> String) -> Cohort {
    let individuals = Cohort::noise(&[48, 48], 80, 3);
    let mut cohort = Cohort::noise(&[48, 48], 80, 4);
    for (index, sample) in cohort.samples.iter_mut().enumerate() {
        sample.id = id(index / size, index % size);
        let shared = &individuals.samples[index / size * size].values;
        for (value, shared) in sample.values.iter_mut().zip(shared) {
            *value = shared + deviation * (*value - 8.0);
        }
    }
    cohort
}

#[test]
fn replicates_of_mice_stay_together_with_the_pattern() {
    assert_cured(&Sandbox::with_case("replicate-suffix"), "m.csv", "replicates");
}

#[test]
fn each_way_of_naming_replicates_gets_a_pattern_that_groups_them() {
    let styles: [fn(usize, usize) -> String; 10] = [
        |one, copy| format!("TCGA-A6-{one:04}-01{}-11R-A32Z-07", ["A", "B", "C", "D"][copy]),
        |one, copy| format!("GTEX-{one}F-{copy}26-SM-5GZ{one}{copy}"),
        |one, copy| format!("P{one}{}", ["a", "b", "c", "d"][copy]),
        |one, copy| format!("lung_M{one}_rep{copy}"),
        |one, copy| format!("rep{copy}_M{one}"),
        |one, copy| format!("M{one}({copy})"),
        |one, copy| format!("S_{one}{}.CEL", ["a", "b", "c", "d"][copy]),
        |one, copy| format!("GSM{}_liver_M{one}_rep{copy}.CEL", 4 * one + copy),
        |one, copy| format!("NKI_{one}{}", ["", ".1", ".2", ".3"][copy]),
        |one, copy| format!("M{one}_t{}_r{}", copy / 2, copy % 2),
    ];
    for id in styles {
        let sandbox = replicated(4, 0.5, id).save();
        let option = finding(&sandbox, DATA, "replicates")["option"].clone();
        let outcome = sandbox.run(&format!("inspect {DATA} {}", option.as_str().unwrap()));
        outcome.assert_says("note:", &["96 samples in 24 groups"]);
        outcome.assert_no_warning();
    }
    assert_cured(&replicated(4, 0.5, styles[0]).save(), DATA, "replicates");
}

#[test]
fn groups_that_are_too_fine_still_get_the_warning() {
    let sandbox =
        replicated(4, 0.5, |one, copy| format!("M{one}_t{}_r{}", copy / 2, copy % 2)).save();
    let found = finding(&sandbox, &format!("{DATA} --group-pattern '^.+_t.'"), "replicates");
    assert!(found["text"].as_str().unwrap().contains("in their place"));
}

#[test]
fn a_shared_stem_alone_is_no_replicate() {
    let ids: [fn(usize, &str) -> String; 2] = [
        |index, label| format!("{label}_{}", index % 20),
        |index, _| format!("{}_{}", index / 2, index % 2),
    ];
    for id in ids {
        let mut cohort = Cohort::noise(&[20, 20], 60, 1).with_signal(4.0);
        for (index, sample) in cohort.samples.iter_mut().enumerate() {
            sample.id = id(index, &sample.label);
        }
        assert_eq!(kinds(&cohort.save(), DATA), [""; 0]);
    }
}

#[test]
fn a_column_of_patients_is_the_group_to_give() {
    let cohort = replicated(4, 0.5, |one, copy| format!("s{}", 4 * one + copy));
    let sandbox = cohort.with_column("Patient ID", |index| format!("p{}", index / 4)).save();
    assert_cured(&sandbox, DATA, "ungrouped-samples");
    let by_patient = format!("evaluate {DATA} --cv 'by:Patient ID' --genes all --bags 0 --out by");
    assert!(!sandbox.run(&by_patient).stderr.contains("--group"));
}

#[test]
fn near_copies_are_found_without_a_hint_and_end_with_their_group() {
    let cohort = replicated(2, 0.1, |one, copy| format!("s{}", 2 * one + copy));
    let sandbox = cohort.with_column("source", |index| (index / 2).to_string()).save();
    assert_eq!(finding(&sandbox, DATA, "near-copies")["samples"].as_array().unwrap().len(), 96);
    let (outcome, accuracy) = evaluate(&sandbox, &format!("{DATA} --group source"));
    outcome.assert_no_warning();
    assert!(accuracy < 0.68, "{accuracy}");
}

#[test]
fn many_cells_of_a_few_donors_are_replicates_and_sites_are_not() {
    finding(
        &replicated(16, 1.0, |one, copy| format!("donor{one}_{copy}")).save(),
        DATA,
        "replicates",
    );

    let mut cohort = replicated(12, 1.0, |one, copy| format!("site{one}_{copy}"));
    for (index, sample) in cohort.samples.iter_mut().enumerate() {
        sample.label = ["a", "b"][index % 2].into();
    }
    assert_eq!(kinds(&cohort.save(), DATA), [""; 0]);
}

#[test]
fn pairs_of_tumour_and_normal_do_not_inflate_the_result() {
    for name in ["patient", "bcr_patient_barcode", "case_id", "mouse", "unique_patient_ID"] {
        let sandbox = Cohort::easy().with_column(name, |index| format!("p{}", index % 20)).save();
        assert_eq!(finding(&sandbox, DATA, "ungrouped-samples")["inflates"], false);
    }
}
