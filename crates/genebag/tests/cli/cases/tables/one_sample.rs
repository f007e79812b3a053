use crate::sandbox::{Sandbox, assert_close};

const FIT: &str = "fit train.tsv --samples s.csv --genes 4 --bags 5 --out m.ron";

#[test]
fn a_quantifiers_file_gets_the_call_of_its_counts() {
    for (case, file, column) in [
        ("salmon-one-sample", "new.sf", "`NumReads`"),
        ("gdc-one-sample", "new.tsv", "`unstranded`"),
    ] {
        let sandbox = Sandbox::with_case(case);
        sandbox.run(FIT);
        let outcome = sandbox.run(&format!("predict m.ron {file}"));
        outcome.assert_says("note:", &["one sample", column]);
        assert_eq!(outcome.table().texts("sample"), ["new"]);
        let same_counts = sandbox.run("predict m.ron train.tsv").table().only("sample=S9");
        assert_close(&outcome.table().numbers("score"), &same_counts.numbers("score"), 1e-12);
    }
}

#[test]
fn a_programs_own_file_name_gives_way_to_the_current_folder() {
    let sandbox = Sandbox::with_case("salmon-one-sample");
    sandbox.write("patient 7/quant.sf", sandbox.read("new.sf"));
    let mut command = sandbox.command("inspect quant.sf");
    let output = command.current_dir(sandbox.path("patient 7")).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("1 (patient 7)"));
}

#[test]
fn counts_without_a_header_are_one_sample() {
    let sandbox = Sandbox::with_case("headerless-counts");
    sandbox.run("fit m.tsv --samples s.tsv --genes 16 --bags 5 --out model.ron");
    let calls = sandbox.run("predict model.ron new.txt").table();
    assert_eq!(calls.texts("sample"), ["new"]);
    let same_counts = sandbox.run("predict model.ron m.tsv").table().only("sample=S15");
    assert_close(&calls.numbers("score"), &same_counts.numbers("score"), 1e-12);
}
