//! Paths that a study file cannot hold as they are.

use super::runs::{STUDY, project};

#[test]
fn a_backslash_in_a_path_gets_a_hint() {
    let sandbox = project();
    let mut paths =
        vec![r"C:\Users\ann\m.tsv", r"data\unit.tsv", r"data\table.tsv", r"data\new.tsv", r"data\"];
    if cfg!(unix) {
        paths.push(r"data\\m.tsv");
    }
    for path in paths {
        sandbox.write("wrong.ron", STUDY.replace("matrix.tsv", path));
        sandbox.refuse("run wrong.ron --out out", &["wrong.ron", "backslash", "write /"]);
    }
    sandbox.write("wrong.ron", STUDY.replace("kfold:4x2", r"file:run\trials.tsv"));
    sandbox.refuse("run wrong.ron --out out", &["trials.tsv", "backslash"]);
    sandbox.write("wrong.ron", STUDY.replace("matrix.tsv", "absent.tsv"));
    assert!(!sandbox.attempt("run wrong.ron --out out").stderr.contains("backslash"));
}

/// Other systems refuse such a name.
#[test]
#[cfg(target_os = "linux")]
fn a_folder_whose_name_is_not_utf_8_works() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let sandbox = project();
    let folder = sandbox.path(".").join(OsStr::from_bytes(b"donn\xe9es"));
    std::fs::create_dir(&folder).unwrap();
    for name in ["matrix.tsv", "sheet.tsv"] {
        std::fs::rename(sandbox.path(name), folder.join(name)).unwrap();
    }
    let run = |line: &str| {
        let output = sandbox.command(line).current_dir(&folder).output().unwrap();
        let messages = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{line}: {messages}");
        messages
    };
    let evaluate = "evaluate matrix.tsv --samples sheet.tsv --genes 4 --bags 0";
    for line in [
        &format!("{evaluate} --cv kfold:2x1 --out first"),
        &format!("{evaluate} --cv file:first/splits.tsv --out runs/second"),
        "run runs/second/study.ron --shard 1/1 --out shard",
        "merge shard --out merged",
    ] {
        assert!(!run(line).contains("UTF-8"));
    }
    let summary = |dir: &str| std::fs::read(folder.join(dir).join("summary.tsv")).unwrap();
    assert!(summary("merged") == summary("runs/second"));

    let messages = run(&format!("{evaluate} --cv kfold:2x1 --out ../outside"));
    assert!(messages.contains("study.ron cannot name matrix.tsv"), "{messages}");
    assert!(sandbox.path("outside/summary.tsv").exists());
}
