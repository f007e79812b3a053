use super::inspect;
use crate::inspecting::follow_advice;
use crate::sandbox::Sandbox;

const DATA: &str = "m.tsv --samples s.tsv";

/// The 60 samples of `suggests-age`, with other columns.
fn with_sheet(header: &str, cells: impl Fn(usize) -> String) -> Sandbox {
    let sandbox = Sandbox::with_case("suggests-age");
    let rows: String = (0..60).map(|row| format!("S{row:02},{}\n", cells(row))).collect();
    sandbox.write("s.tsv", format!("sample,{header}\n{rows}"));
    sandbox
}

fn suggested(sandbox: &Sandbox, data: &str) -> String {
    inspect(sandbox, data)["command"].as_str().unwrap().into()
}

#[test]
fn age_is_not_suggested() {
    let sandbox = Sandbox::with_case("suggests-age");
    assert!(inspect(&sandbox, DATA)["label_columns"].get("age").is_none());
    let command = suggested(&sandbox, DATA);
    assert!(command.contains("--label cms_label") && !command.contains("age"), "{command}");
    let only_age = with_sheet("age", |row| (40 + row % 20).to_string());
    assert!(only_age.run(&format!("inspect {DATA}")).stdout.contains("Write a sheet"));
}

#[test]
fn names_of_classes_come_before_those_of_the_design() {
    for (header, label) in [
        ("sex,batch,stage", "stage"),
        ("age_group,stage,ER status", "'ER status'"),
        ("tissue type,site,Diagnosis", "Diagnosis"),
    ] {
        let sandbox = with_sheet(header, |row| format!("a{},b{},c{}", row % 2, row % 3, row / 30));
        assert!(suggested(&sandbox, DATA).contains(&format!("--label {label} ")), "{header}");
    }
    let coded = with_sheet("subtype", |row| (row % 10).to_string());
    assert!(suggested(&coded, DATA).contains("--label subtype "));
}

#[test]
fn a_label_column_that_starts_empty_is_listed() {
    let found = inspect(&Sandbox::with_case("label-column-hidden"), "m.csv.gz");
    assert_eq!(found["label_columns"]["clinical diagnosis"]["AD"], 5);
    assert!(found["command"].as_str().unwrap().contains("--label 'clinical diagnosis'"));
}

#[test]
fn the_suggested_command_keeps_every_data_option() {
    let sandbox = with_sheet("patient,kind", |row| format!("p{},k{}", row / 2, row / 30));
    let options = [
        "--undetected=-1",
        "--zeros-missing",
        "--group-pattern 'S.(.)'",
        "--samples-encoding windows-1252",
        "--matrix-encoding utf-8",
    ];
    let line = follow_advice(&sandbox, &format!("{DATA} {} --label kind", options.join(" ")));
    assert!(options.iter().all(|option| line.contains(option)), "{line}");
    assert!(!line.contains("--group "), "{line}");
}
