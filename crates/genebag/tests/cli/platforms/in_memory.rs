//! The library's calls on cohorts in memory give the command's model.

use genebag_cohort::{Cohort, GeneMap, Part, Roles};
use genebag_core::{Dataset, Matrix, Stop};
use genebag_pipeline::{Model, Training};

use super::{QUICK, as_probes, laboratory, save, scores};
use crate::sandbox::{Sandbox, assert_close};

fn dataset(cohort: &crate::cohort::Cohort) -> Dataset {
    let ids = cohort.samples.iter().map(|sample| sample.id.clone()).collect();
    let rows: Vec<&Vec<f64>> = cohort.samples.iter().map(|sample| &sample.values).collect();
    Dataset::new(ids, cohort.genes.clone(), Matrix::from_rows(&rows).unwrap()).unwrap()
}

fn labelled(cohort: &crate::cohort::Cohort) -> Cohort {
    let labels: Vec<&String> = cohort.samples.iter().map(|sample| &sample.label).collect();
    Cohort::from_labels(dataset(cohort), &labels).unwrap()
}

#[test]
fn renaming_restricting_and_joining() {
    let (probes, map) = as_probes(&laboratory("a", 1), "p");
    let raw = laboratory("b", 2).map_values(f64::exp2);
    let new = as_probes(&laboratory("c", 3), "p").0;
    let listed = &raw.genes[..30];
    let sandbox = Sandbox::new();
    for (name, cohort) in [("a", &probes), ("b", &raw), ("new", &new)] {
        save(&sandbox, name, cohort);
    }
    sandbox.write("map", &map);
    sandbox.write("list", listed.join("\n"));
    sandbox.run(&format!(
        "fit a.tsv b.tsv --samples a.sheet --samples b.sheet --gene-map map --gene-id symbol \
         --only-genes list {QUICK} --out model.ron"
    ));

    let rows = map.lines().skip(1).map(|line| Vec::from_iter(line.split('\t')));
    let map = GeneMap::new(rows.map(|cells| (cells[0], cells[2])));
    let first = labelled(&probes).rename_genes(&map).unwrap().keep_genes(listed).unwrap();
    let parts = [Part::from_cohort("a", first), Part::from_cohort("b", labelled(&raw))];
    let joined = Cohort::join(parts, &Roles::default()).unwrap();
    assert_eq!(joined.roles.batch.as_deref(), Some("file"));
    let mut training = Training::default();
    (training.method.genes, training.method.bags) = (Some("8".into()), 0);
    let (model, _) = Model::train(joined, &training, &Stop::new()).unwrap();
    let (predictions, _) = model.predict(&dataset(&new)).unwrap();
    let found: Vec<f64> = (0..new.samples.len()).map(|sample| predictions.score(sample)).collect();
    assert_close(&found, &scores(&sandbox, "model.ron new.tsv"), 1e-9);
}

#[test]
fn cohorts_need_names_and_samples_of_their_own() {
    let refusal = |name: &str, prefix: &str| {
        let parts = [("a", "a"), (name, prefix)]
            .map(|(name, prefix)| Part::from_cohort(name, labelled(&laboratory(prefix, 1))));
        Cohort::join(parts, &Roles::default()).unwrap_err().to_string()
    };
    assert!(refusal("A", "b").contains("a name of its own"));
    assert!(refusal("b", "a").contains("in both `a` and `b`"));
    assert!(Cohort::join([], &Roles::default()).is_err());
}
