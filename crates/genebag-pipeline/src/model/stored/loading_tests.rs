//! Pairs that fit their checksum and not their model, as another program might write them.

use genebag_core::{Dataset, Labels, Matrix};

use super::format2::{Members, PairProblem};
use super::{loading, saving};
use crate::{Model, Training};

#[test]
fn pairs_that_do_not_fit_the_model_are_refused() {
    let ids = |count| Vec::from_iter((0..count).map(|index| format!("id{index}")));
    let values = Matrix::from_fn(4, 2, |sample, gene| ((sample + gene) % 2) as f64);
    let labels = Labels::from_positive(&[true, false, true, false]);
    let mut training = Training::default();
    training.method.method = "tsp".into();
    let data = Dataset::new(ids(4), ids(2), values).unwrap();
    let (model, _) = Model::fit(data, &labels, &ids(2), &training).unwrap();

    let load = |problems: &[&[(usize, usize)]]| {
        let problem = |members: &&[_]| PairProblem {
            pairs: members.iter().map(|&pair| vec![pair]).collect(),
        };
        let mut learned = saving::learned(&model).unwrap();
        learned.members = Members::Pairs { problems: problems.iter().map(problem).collect() };
        loading::model(model.record.clone(), learned).err().map(|error| error.to_string())
    };
    assert_eq!(load(&[&[(0, 1), (1, 0)]]), None);
    assert!(load(&[&[(0, 1), (0, 2)]]).unwrap().contains("paired gene index 2 is out of range"));
    assert!(load(&[&[(1, 1)]]).unwrap().contains("paired with itself"));
    assert!(load(&[&[]]).unwrap().contains("expected 1 members"));
    assert!(load(&[]).unwrap().contains("expected 1 two-class problems"));
}
