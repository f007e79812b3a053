//! Several matrices and gene maps in `evaluate`, `inspect` and study files.

use super::{QUICK, as_probes, laboratory, save};
use crate::sandbox::Sandbox;

const DATA: &str = "a.tsv b.tsv c.tsv --samples a.sheet --samples b.sheet --samples c.sheet \
                    --gene-map map.tsv --gene-id symbol --only-genes list.txt";
const STUDY: &str = r#"(
    profiles: [(
        matrix: ["a.tsv", "b.tsv", "c.tsv"], samples: ["a.sheet", "b.sheet", "c.sheet"],
        gene_map: "map.tsv", gene_id: "symbol", only_genes: ["list.txt"],
    )],
    methods: [(genes: "8", bags: 0)],
    cv: "by:file",
)"#;

fn three_cohorts() -> Sandbox {
    let sandbox = Sandbox::new();
    let (probes, map) = as_probes(&laboratory("a", 1), "p");
    save(&sandbox, "a", &probes);
    save(&sandbox, "b", &laboratory("b", 2).map_values(f64::exp2));
    save(&sandbox, "c", &laboratory("c", 3));
    sandbox.write("map.tsv", map);
    sandbox.write("list.txt", (0..30).map(|gene| format!("g{gene}\n")).collect::<String>());
    sandbox.write("study.ron", STUDY);
    sandbox
}

#[test]
fn one_command_leaves_out_each_cohort() {
    let sandbox = three_cohorts();
    sandbox.run(&format!("evaluate {DATA} {QUICK} --cv by:file --out out")).assert_no_warning();
    let splits = sandbox.table("out/splits.tsv");
    for (split, cohort) in [(1, 'a'), (2, 'b'), (3, 'c')] {
        let tested = splits.only(&format!("split={split} role=test"));
        assert_eq!(tested.rows.len(), 24);
        assert!(tested.texts("sample").iter().all(|id| id.starts_with(cohort)));
    }
    assert!(sandbox.table("out/summary.tsv").mean("metric=success") > 0.9);
    assert!(sandbox.read("out/report.html").contains("We joined 3 cohorts (a, b and c)"));

    sandbox.run("run out/study.ron --out again").assert_no_warning();
    sandbox.assert_same_files("out", "again");
    assert!(sandbox.read("out/study.ron").contains("version: 2"));
    for shard in 1..=2 {
        sandbox.run(&format!("run study.ron --shard {shard}/2 --out shard{shard}"));
    }
    sandbox.run("merge shard1 shard2 --out merged");
    assert_eq!(sandbox.read("merged/predictions.tsv"), sandbox.read("out/predictions.tsv"));
}

#[test]
fn shards_are_refused_once_a_map_or_a_list_has_changed() {
    for (file, from, to) in [("map.tsv", "1000\tg0\np1", "1000\tg1\np1"), ("list.txt", "g29\n", "")]
    {
        let sandbox = three_cohorts();
        sandbox.run("run study.ron --shard 1/2 --out shard1");
        sandbox.write(file, sandbox.read(file).replace(from, to));
        sandbox.run("run study.ron --shard 2/2 --out shard2");
        sandbox.refuse("merge shard1 shard2 --out merged", &["other data"]);
    }
}

#[test]
fn a_table_of_an_earlier_run_is_not_replaced_while_it_lists_the_genes() {
    let sandbox = three_cohorts();
    let line = format!("evaluate c.tsv --samples c.sheet {QUICK} --cv kfold:2 --out out");
    sandbox.run(&line);
    let before = sandbox.read("out/genes.tsv");
    sandbox.refuse(&format!("{line} --only-genes out/genes.tsv"), &["genes.tsv"]);
    assert_eq!(sandbox.read("out/genes.tsv"), before);
}

#[test]
fn inspect_suggests_a_command_that_runs() {
    let sandbox = three_cohorts();
    let found = sandbox.run(&format!("inspect {DATA} --json")).stdout;
    let found: serde_json::Value = serde_json::from_str(&found).unwrap();
    assert_eq!((&found["samples"], &found["genes"]), (&72.into(), &30.into()));
    assert_eq!(found["cohorts"], serde_json::json!(["a", "b", "c"]));
    let command = found["command"].as_str().unwrap().strip_prefix("genebag ").unwrap();
    let outcome = sandbox.run(&format!("{command} {QUICK} --cv by:file"));
    outcome.assert_says("note:", &["joined 3 cohorts"]);
}

#[cfg(unix)]
#[test]
fn a_cohort_keeps_the_name_of_its_link_in_the_saved_study() {
    let sandbox = three_cohorts();
    std::os::unix::fs::symlink("c.tsv", sandbox.path("0.tsv")).unwrap();
    let data = "b.tsv 0.tsv --samples b.sheet --samples c.sheet";
    sandbox.run(&format!("evaluate {data} {QUICK} --cv by:file --out out"));
    sandbox.run("run out/study.ron --out again");
    sandbox.assert_same_files("out", "again");
}
