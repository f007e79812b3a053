//! A row's checks, and further options in a file.

use genebag_options::{Further, Opt, Stored, find, record};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored<Settings>", into = "Stored<Settings>")]
struct Settings {
    bags: usize,
    filters: Vec<String>,
    further: Further,
}

const TABLE: [&Opt<()>; 4] = [
    &Opt::new("alpha", "")
        .number("A", |(), text| text.parse::<f64>().map(drop).or(Err("give a number".into()))),
    &Opt::new("zeros_missing", "").switch(|(), _| {}),
    &Opt::new("only_genes", "").path(|(), _| {}).repeated(),
    &Opt::new("side", "").text("SIDE", |(), _| Ok(())).one_of(|| vec!["up".into(), "down".into()]),
];

fn keep(settings: &mut Settings, name: &str, value: &str) -> Option<Result<(), String>> {
    let option = find(&TABLE, name).ok()?;
    Some(option.set(&mut (), value.as_ref()).map(|()| settings.further.keep(option, value)))
}

record!(Settings { "bags": bags, "where": filters } keep: keep);

#[test]
fn further_options_are_fields_of_their_own_and_read_back_equal() {
    let mut settings = Settings { bags: 3, ..Settings::default() };
    let given = [
        ("side", "Up"),
        ("only-genes", "b.txt"),
        ("alpha", "9"),
        ("zeros_missing", "TRUE"),
        ("only_genes", "a.txt"),
        ("alpha", ".50"),
    ];
    for (name, value) in given {
        keep(&mut settings, name, value).unwrap().unwrap();
    }
    let text = ron::to_string(&settings).unwrap();
    assert_eq!(
        text,
        r#"(bags:3,where:[],alpha:0.5,only_genes:["b.txt","a.txt"],side:"Up",zeros_missing:true)"#
    );
    assert_eq!(ron::from_str::<Settings>(&text).unwrap(), settings);
}

#[test]
fn without_further_options_a_format_without_names_works_too() {
    let settings = Settings { bags: 7, filters: vec!["a=b".into()], ..Settings::default() };
    let bytes = postcard::to_stdvec(&settings).unwrap();
    assert_eq!(bytes, postcard::to_stdvec(&(7_usize, ["a=b"].as_slice())).unwrap());
    assert_eq!(postcard::from_bytes::<Settings>(&bytes).unwrap(), settings);
}

#[test]
fn a_wrong_field_is_refused_with_the_cause() {
    for (text, word) in [
        ("(bgas: 1)", "bgas"),
        ("(bags: 1, bags: 2)", "duplicate"),
        ("(alpha: 1, alpha: 2)", "twice"),
        (r#"(alpha: "much")"#, "give a number"),
        (r#"(side: "left")"#, "choose from up, down"),
        ("(zeros_missing: 3)", "true or false"),
    ] {
        let error = ron::from_str::<Settings>(text).unwrap_err().to_string();
        assert!(error.contains(word), "{text}: {error}");
    }
}
