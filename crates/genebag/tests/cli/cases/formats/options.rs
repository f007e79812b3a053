//! The options that say how to read ids and values.

use crate::sandbox::Sandbox;

const QUICK: &str = "--genes 4 --bags 0 --cv kfold:3x2";

/// 12 mice with two replicates each. `mouse` in the sheet is what the ids show.
fn replicates() -> Sandbox {
    let (mut matrix, mut sheet) =
        ("sample,a,b,c,d,e\n".to_owned(), "id,label,mouse,keep\n".to_owned());
    for index in 0..24 {
        let (mouse, replicate) = (10 + index / 2, index % 2);
        let values = [3, 5, 7, 11, 13].map(|step| format!("{}.5", (index * step + mouse) % 17));
        matrix += &format!("m{mouse}_{replicate},{}\n", values.join(","));
        sheet += &format!("m{mouse}_{replicate},{},m{mouse},yes\n", ["a", "b"][mouse % 2]);
    }
    let sandbox = Sandbox::new();
    sandbox.write("m.csv", &matrix);
    sandbox.write("s.csv", &sheet);
    sandbox.write("pooled.csv", matrix + "pool,1,2,3,4,5\n");
    sandbox
}

#[test]
fn a_pattern_groups_as_a_column_does() {
    let sandbox = replicates();
    let evaluate = format!("evaluate m.csv --samples s.csv {QUICK}");
    sandbox.run(&format!("{evaluate} --group mouse --out column"));
    sandbox.run(&format!("{evaluate} --out none"));
    assert_ne!(sandbox.read("none/splits.tsv"), sandbox.read("column/splits.tsv"));

    for pattern in ["^(.+)_", "m[0-9]+", "(x)|(m..)"] {
        let outcome = sandbox.run(&format!("{evaluate} --group-pattern '{pattern}' --out ids"));
        outcome.assert_says("note:", &["24 samples in 12 groups", "`m10_0` in `m10`"]);
        assert!(sandbox.read("ids/report.html").contains("the same id stem (12 groups)"));
        for table in ["splits.tsv", "summary.tsv"] {
            let read = |dir| sandbox.read(&format!("{dir}/{table}"));
            assert_eq!(read("ids"), read("column"));
        }
    }
}

#[test]
fn a_pattern_and_missing_zeros_survive_the_study_file_and_shards() {
    let sandbox = replicates();
    let options = "--group-pattern '^(m\\d+)' --zeros-missing";
    sandbox.run(&format!("evaluate m.csv --samples s.csv {QUICK} {options} --out whole"));
    sandbox.run("run whole/study.ron --shard 1/2 --out one");
    sandbox.run("run whole/study.ron --shard 2/2 --out two");
    sandbox.run("merge one two --out merged");
    for table in ["splits.tsv", "summary.tsv", "study.ron"] {
        let read = |dir| sandbox.read(&format!("{dir}/{table}"));
        assert_eq!(read("merged"), read("whole"));
    }
}

#[test]
fn fit_and_predict_take_a_pattern_as_they_take_a_column() {
    let sandbox = replicates();
    let results = |group: &str| {
        let data = format!("m.csv --samples s.csv {group}");
        sandbox.run(&format!("fit {data} --genes 4 --bags 5 --out model.ron"));
        sandbox.run(&format!("predict model.ron {data}")).stdout
    };
    assert_eq!(results("--group-pattern '^(.+)_'"), results("--group mouse"));
}

#[test]
fn a_pattern_must_match_every_id_that_is_used() {
    let sandbox = replicates();
    let inspect = "inspect pooled.csv --samples s.csv --group-pattern";
    sandbox.refuse(&format!("{inspect} '^(.+)_'"), &["no group in 1 sample id: `pool`"]);
    sandbox.refuse(&format!("{inspect} 'm*'"), &["`pool`"]);
    sandbox.run(&format!("{inspect} '^(.+)_' --where keep=yes"));
    sandbox.refuse(&format!("{inspect} . --group mouse"), &["leave one out"]);

    let outcome = sandbox.attempt(&format!("{inspect} '('"));
    assert_eq!(outcome.status, 2);
    outcome.assert_says("error:", &["regular expression"]);
}

#[test]
fn zeros_become_missing_in_every_spelling() {
    let sandbox = Sandbox::new();
    sandbox.write("m.csv", "gene,A,B,C\ng1,0,0.0,5\ng2,-0,0.001,NA\n");
    let outcome = sandbox.run("inspect m.csv --zeros-missing --json");
    outcome.assert_says("note:", &["3 zeros"]);
    assert!(outcome.stdout.contains("\"missing\": 4"), "{}", outcome.stdout);
}
