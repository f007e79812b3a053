//! Models that are too large to fit or to open.

use super::{refuse, succeed, with_matrix};

#[test]
fn the_weights_of_100_000_bags_are_refused_and_either_remedy_fits() {
    let sandbox = with_matrix(20, 2000);
    for genes in ["", "--genes all"] {
        let line = format!("fit m.tsv --bags 100000 {genes} --out model.ron");
        refuse(&sandbox, &line, &["lower --bags", "--genes"]);
    }
    assert!(!sandbox.path("model.ron").exists());
    succeed(&sandbox, "fit m.tsv --bags 100 --genes all --out model.ron");
    succeed(&sandbox, "fit m.tsv --bags 100000 --genes 4 --out model.ron");
}

#[test]
fn a_model_of_30_000_samples_is_refused() {
    refuse(&with_matrix(30_000, 2), "fit m.tsv --out model.ron", &["Gram matrix"]);
}

#[test]
fn a_file_of_too_many_numbers_is_not_opened() {
    let sandbox = with_matrix(20, 2);
    sandbox.run("fit m.tsv --bags 1 --out model.ron");
    let rows = format!("weights: [{}", "[],".repeat(30_000_000));
    sandbox.write("large.ron", sandbox.read("model.ron").replacen("weights: [", &rows, 1));
    refuse(&sandbox, "predict large.ron m.tsv", &["large.ron", "opening this model"]);
}
