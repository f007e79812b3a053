//! Makes cohorts from data in memory, and verifies them after a change.

use genebag_cohort::{Annotations, Cohort, Roles};
use genebag_core::{Dataset, Labels, Matrix};

fn texts(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| word.to_string()).collect()
}

/// Sample number `i` has the value `10 i + j` for gene number `j`, both from 0.
fn dataset(samples: &[&str], genes: &[&str]) -> Dataset {
    let values = Matrix::from_fn(samples.len(), genes.len(), |i, j| (10 * i + j) as f64);
    Dataset::new(texts(samples), texts(genes), values).unwrap()
}

fn refusal(dataset: Dataset, labels: &[&str]) -> String {
    Cohort::from_labels(dataset, labels).unwrap_err().to_string()
}

fn with_last_value(dataset: Dataset, value: f64) -> Dataset {
    let (samples, genes, mut values) = dataset.into_parts();
    *values.as_mut_slice().last_mut().unwrap() = value;
    Dataset::new(samples, genes, values).unwrap()
}

fn grouped_cohort() -> Cohort {
    let annotations = Annotations::from_columns([
        ("Label", ["tumor", "normal", "tumor", "normal"]),
        ("patient", ["P2", "P2", "P1", "P1"]),
    ]);
    let mut roles = Roles::default();
    roles.positive = Some("NORMAL".into());
    roles.group = Some("Patient".into());
    let dataset = dataset(&["D", "C", "B", "A"], &["g1", "g2"]);
    Cohort::new(dataset, annotations.unwrap(), &roles).unwrap()
}

#[test]
fn values_labels_and_annotations_follow_their_samples() {
    let cohort = grouped_cohort();

    assert_eq!(cohort.dataset.sample_ids(), ["A", "B", "C", "D"]);
    assert_eq!(cohort.dataset.values().as_slice(), [30., 31., 20., 21., 10., 11., 0., 1.]);
    assert_eq!(cohort.class_names, ["tumor", "normal"]);
    assert_eq!(cohort.labels.classes(), [1, 0, 1, 0]);
    assert_eq!(cohort.labels.groups(), [0, 0, 1, 1]);
    assert_eq!(cohort.annotations.column("patient").unwrap().values()[0].as_deref(), Some("P1"));
    assert_eq!(cohort.roles.label.as_deref(), Some("Label"));
    assert_eq!(cohort.roles.group.as_deref(), Some("Patient"));
    cohort.check().unwrap();
}

#[test]
fn the_values_are_not_copied() {
    let dataset = dataset(&["B", "A"], &["g1"]);
    let address = dataset.values().as_slice().as_ptr();
    let cohort = Cohort::from_labels(dataset, &["x", "y"]).unwrap();

    assert_eq!(cohort.dataset.values().as_slice().as_ptr(), address);
}

#[test]
fn unfit_data_are_refused() {
    let two = || dataset(&["A", "B"], &["g1", "g2"]);

    assert_eq!(refusal(dataset(&[], &["g1"]), &[]), "the matrix has no samples");
    assert_eq!(refusal(dataset(&["A", "B"], &[]), &["x", "y"]), "the matrix has no genes");
    assert_eq!(
        refusal(dataset(&["A", ""], &["g1"]), &["x", "y"]),
        "sample number 2 has no id; give it one"
    );
    assert!(
        refusal(two(), &["x", "y", "x"])
            .starts_with("column `label` has 3 values, but the matrix has 2 samples")
    );
    assert!(
        refusal(with_last_value(two(), f64::NEG_INFINITY), &["x", "y"])
            .starts_with("sample `B`, gene `g2`: `-inf` is not a finite number")
    );
    assert!(Cohort::from_labels(with_last_value(two(), f64::MAX), &["x", "y"]).is_ok());
}

#[test]
fn too_many_samples_are_refused() {
    let many = vec!["A"; 1_000_001];

    assert!(refusal(dataset(&many, &["g1"]), &[]).contains("more than 1000000 samples"));
}

#[test]
fn columns_must_have_one_length() {
    let columns = [("label", vec!["x", "y"]), ("site", vec!["north"])];
    let message = Annotations::from_columns(columns).unwrap_err().to_string();

    assert!(message.starts_with("column `site` has 1 value, but column `label` has 2"));
}

#[test]
fn check_finds_each_broken_field() {
    type Change = fn(&mut Cohort);
    let cases: [(Change, &str); 12] = [
        (|c| c.dataset = dataset(&["A", "B", "C"], &["g1"]), "the matrix has 3 samples"),
        (|c| c.dataset = dataset(&["A", "B", "B", "D"], &["g1"]), "ids are repeated: `B`"),
        (|c| c.dataset = dataset(&["A", "C", "B", "D"], &["g1"]), "`C` stands before `B`"),
        (|c| c.dataset = with_last_value(c.dataset.clone(), f64::INFINITY), "not a finite"),
        (|c| c.labels = Labels::from_positive(&[true, false]), "2 labels for 4 samples"),
        (|c| c.labels = Labels::new(vec![0; 4], 1).unwrap(), "only one class"),
        (|c| c.labels = Labels::from_positive(&[true; 4]), "class `tumor` has no sample"),
        (|c| c.class_names.truncate(1), "1 name for 2 classes"),
        (|c| c.class_names[0] = "normal".into(), "two classes are named `normal`"),
        (|c| c.class_names.reverse(), "the positive class `NORMAL`"),
        (|c| c.roles.batch = Some("site".into()), "there is no column `site`"),
        (|c| c.roles.group = Some("label".into()), "part group `normal` of column `Label`"),
    ];
    for (change, expected) in cases {
        let mut cohort = grouped_cohort();
        change(&mut cohort);
        let message = cohort.check().unwrap_err().to_string();
        assert!(message.contains(expected), "{expected} not in: {message}");
    }
}
