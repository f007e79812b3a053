//! The manual's commands run, and print what it quotes.

use crate::sandbox::{Sandbox, checkout};

/// Runs each `genebag` line of the `sh` blocks. A `text` block quotes the command before it.
fn follow(page: &str, sandbox: &Sandbox) -> usize {
    let page = std::fs::read_to_string(checkout().join(page)).unwrap().replace("\\\n", "");
    let (mut printed, mut commands) = (String::new(), 0);
    for block in page.split("```").skip(1).step_by(2) {
        let (language, body) = block.split_once('\n').unwrap();
        for line in body.lines() {
            match (language, line.strip_prefix("genebag ")) {
                ("sh", Some(arguments)) => {
                    let outcome = sandbox.run(arguments);
                    printed = outcome.stderr + &outcome.stdout.replace('\\', "/");
                    commands += 1;
                }
                ("text", _) => assert!(printed.contains(line), "`{line}` is not in:\n{printed}"),
                _ => {}
            }
        }
    }
    commands
}

#[test]
fn the_tutorial_leads_from_a_file_to_a_report_and_calls() {
    let sandbox = Sandbox::new();
    for name in ["leukemia.tsv.gz", "leukemia.samples.tsv"] {
        sandbox.copy(&checkout().join("fixtures/profiles").join(name), name);
    }
    assert!(follow("docs/start/tutorial.md", &sandbox) >= 4);
    assert!(sandbox.path("results/report.html").exists());
    assert_eq!(sandbox.table("calls/predictions.tsv").rows.len(), 34);
}

#[test]
fn the_pages_on_folders_and_saved_objects_run_on_their_fixtures() {
    assert_eq!(follow("docs/tasks/rna-seq.md", &Sandbox::with_fixtures("quantified")), 4);
    assert_eq!(follow("docs/tasks/saved-objects.md", &Sandbox::with_fixtures("saved")), 5);
}

#[test]
fn the_readme_needs_no_data() {
    let sandbox = Sandbox::new();
    follow("README.md", &sandbox);
    assert!(sandbox.path("results/report.html").exists());
}

#[test]
fn the_study_in_the_manual_runs() {
    let page = std::fs::read_to_string(checkout().join("docs/reference/studies.md")).unwrap();
    let study = page.split("```").find_map(|block| block.strip_prefix("ron\n")).unwrap();
    let sandbox = Sandbox::new();
    for name in ["colon.tsv.gz", "colon.samples.tsv", "lymphoma.tsv.gz", "lymphoma.samples.tsv"] {
        sandbox.copy(&checkout().join("fixtures/profiles").join(name), name);
    }
    sandbox.write("study.ron", study);
    sandbox.run("run study.ron --out out");
    assert!(sandbox.table("out/stability.tsv").number("method=pca-lda", "delta_a") > 0.8);
}
