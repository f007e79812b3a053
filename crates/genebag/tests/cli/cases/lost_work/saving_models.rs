//! Where `fit` saves.

use super::runs::{FIT, project};

/// The matrix is missing, so an error about `--out` can only come from a check ahead of reading.
#[test]
fn an_unwritable_name_is_refused_first() {
    let sandbox = project();
    sandbox.refuse("fit absent.tsv --out models/", &["models/", "folder"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("nowhere/model.ron", sandbox.path("link.ron")).unwrap();
        for name in ["sheet.tsv/model.ron", "sheet.tsv/new/model.ron", "link.ron", &"x".repeat(300)]
        {
            sandbox.refuse(&format!("fit absent.tsv --out {name}"), &["cannot write", name]);
        }
    }
}

#[test]
fn the_check_leaves_nothing_behind() {
    let sandbox = project();
    let before = sandbox.files(".");
    sandbox.refuse("fit absent.tsv --out new/model.ron", &["absent.tsv"]);
    assert!(sandbox.files(".") == before && !sandbox.path("new").exists());
    sandbox.run(&format!("{FIT} --out new/model.ron"));
}

#[test]
fn no_input_is_replaced_by_a_model() {
    let sandbox = project();
    sandbox.write("list.txt", "g0\ng1\ng5\ng6\n");
    for name in ["matrix.tsv", "sheet.tsv", "list.txt", "study.ron"] {
        sandbox.refuse(&format!("{FIT} --gene-list list.txt --out {name}"), &[name, "not a model"]);
    }
}

#[test]
#[cfg(unix)]
fn standard_output_gets_the_model_alone() {
    let sandbox = project();
    let command = format!("{FIT} --out /dev/stdout");
    let outcome = sandbox.run(&command);
    assert_eq!(outcome.stdout, sandbox.read("model.ron"));
    outcome.assert_says("Saved", &["/dev/stdout"]);

    sandbox.write("log", "earlier\n");
    let log = std::fs::File::options().append(true).open(sandbox.path("log")).unwrap();
    assert!(sandbox.command(&command).stdout(log).output().unwrap().status.success());
    assert_eq!(sandbox.read("log"), format!("earlier\n{}", outcome.stdout));
}
