//! No damage to a model file makes the loader panic, or changes a prediction unnoticed.

use genebag_core::{Dataset, Seed};
use genebag_pipeline::{Error, Model, Training};

use crate::{cohort, ids};

fn models() -> impl Iterator<Item = (Dataset, Model)> {
    let kinds = [("svm", "linear"), ("svm", "rbf"), ("nmf-svm", "poly"), ("mica-lda", "linear")];
    // A tuned threshold takes a model to format 2.
    let in_both_formats = kinds.into_iter().flat_map(|kind| [(kind, false), (kind, true)]);
    in_both_formats.chain([(("tsp", "linear"), false)]).map(|((method, kernel), tune_threshold)| {
        let (values, labels) = cohort(10, 32, 2.0, 1);
        let data = Dataset::new(ids(10), ids(32), values).unwrap();
        let mut training = Training::default();
        training.prep = "clip=-3:4,vary=0:0.1,quantile,gene-z".into();
        let settings = &mut training.method;
        (settings.method, settings.kernel) = (method.into(), kernel.into());
        (settings.genes, settings.components, settings.bags) = (Some("all".into()), Some(2), 2);
        settings.tune_threshold = tune_threshold;
        let (model, _) = Model::fit(data.clone(), &labels, &ids(2), &training).unwrap();
        (data, model)
    })
}

#[test]
fn a_model_reads_back_exactly() {
    for (data, model) in models() {
        let text = model.to_ron().unwrap();
        let loaded = Model::from_ron(&text).unwrap();
        assert_eq!(loaded.predict(&data).unwrap(), model.predict(&data).unwrap());
        assert_eq!(loaded.to_ron().unwrap(), text);
    }
}

#[test]
fn every_truncation_is_refused() {
    for (_, model) in models() {
        let text = model.to_ron().unwrap();
        for end in (0..text.trim_end().len()).step_by(23).chain([text.trim_end().len() - 1]) {
            assert!(matches!(Model::from_ron(&text[..end]), Err(Error::Damaged(_))), "{end}");
        }
    }
}

#[test]
fn a_changed_byte_is_refused_or_changes_no_prediction() {
    let mut draws = Seed::new(1).draws();
    for (data, model) in models() {
        let (text, expected) = (model.to_ron().unwrap(), model.predict(&data).unwrap());
        for _ in 0..600 {
            let mut bytes = text.clone().into_bytes();
            bytes[draws.below(text.len())] = b"0159-.e,[]()\" x\xff"[draws.below(16)];
            if let Ok(loaded) = Model::from_ron(&String::from_utf8_lossy(&bytes)) {
                assert_eq!(loaded.predict(&data).unwrap(), expected);
            }
        }
    }
}

#[test]
fn deep_nesting_is_refused() {
    let text = format!("(version: 1, other: {})", "[".repeat(1_000_000));
    assert!(matches!(Model::from_ron(&text), Err(Error::Damaged(_))));
}
