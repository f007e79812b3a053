//! Published files. Those that may not be redistributed are taken from `GENEBAG_DATA`.

use std::path::PathBuf;

use genebag_io::{Contents, Source};

use crate::scratch::*;

fn source(matrix: &str, sheet: Option<&str>, label: Option<&str>) -> Source {
    let folder =
        PathBuf::from(std::env::var_os("GENEBAG_DATA").expect("GENEBAG_DATA")).join("formats");
    let mut source = Source::new(folder.join(matrix));
    (source.samples, source.label) = (sheet.map(|sheet| folder.join(sheet)), label.map(Into::into));
    source
}

fn summary(contents: &Contents) -> String {
    let values = contents.dataset().values();
    let levels = contents.label_column().map(|label| label.levels()).unwrap_or_default();
    let classes: String = levels.iter().map(|(name, count)| format!(", {count} {name}")).collect();
    format!("{} x {}{classes}", values.rows(), values.columns())
}

#[test]
fn colon_keeps_its_repeated_genes() {
    let mut source = Source::new(fixture("../profiles/colon.tsv.gz"));
    source.samples = Some(fixture("../profiles/colon.samples.tsv"));
    assert_eq!(summary(&source.read().unwrap()), "62 x 2000, 22 normal, 40 tumor");
}

#[test]
#[ignore = "needs GENEBAG_DATA"]
fn each_file_has_its_shape_and_classes() {
    let (train, srbct) = ("38 x 7129, 27 ALL, 11 AML", "83 x 2308, 11 BL, 29 EWS, 18 NB, 25 RMS");
    for (matrix, sheet, label, expected) in [
        ("all_aml_train.gct", Some("all_aml_train.cls"), None, train),
        ("all_aml_train.res", Some("all_aml_train.cls"), None, train),
        ("all_aml_test.gct", Some("all_aml_test.cls"), None, "35 x 7129, 21 ALL, 14 AML"),
        ("mini_gctoo_for_testing.gct", None, None, "6 x 6"),
        ("test_p100.gct", None, None, "96 x 96"),
        ("GSE42872_series_matrix.txt.gz", None, None, "6 x 33297"),
        ("GDS507.soft.gz", None, Some("disease state"), "17 x 22645, 8 normal, 9 RCC"),
        ("02_SRBCT.arff", None, None, srbct),
        ("02_SRBCT.tab", None, None, srbct),
        ("data_set_ALL_AML_train.csv", Some("actual.csv"), Some("cancer"), train),
        (
            "data_set_ALL_AML_independent.csv",
            Some("actual.csv"),
            Some("cancer"),
            "34 x 7129, 20 ALL, 14 AML",
        ),
        ("pasilla_gene_counts.tsv", None, None, "7 x 14599"),
    ] {
        assert_eq!(summary(&source(matrix, sheet, label).read().unwrap()), expected, "{matrix}");
    }
    fails(source("GSE52778_series_matrix.txt", None, None).read(), &["supplementary files"]);
    let pasilla = source("pasilla_gene_counts.tsv", Some("pasilla_sample_annotation.csv"), None);
    fails(pasilla.read(), &["`treated1fb`", "`treated1`"]);
}

#[test]
#[ignore = "needs GENEBAG_DATA"]
fn the_papers_profiles_have_their_shapes() {
    for (name, shape, missing) in [
        ("leukemia-golub", "72 x 7129, 47 ALL, 25 AML", 0),
        ("prostate-singh", "136 x 12600,", 0),
        ("breast-vantveer", "97 x 24188,", 13_605),
    ] {
        let [matrix, sheet] =
            ["tsv.gz", "samples.tsv"].map(|end| format!("../papers/{name}.{end}"));
        let contents = source(&matrix, Some(&sheet), None).read().unwrap();
        assert!(summary(&contents).starts_with(shape), "{name}: {}", summary(&contents));
        assert_eq!(contents.missing(), missing, "{name}");
    }
}

#[test]
#[ignore = "needs GENEBAG_DATA"]
fn the_same_data_in_two_formats_agree() {
    let read = |name: &str| source(name, None, None).read().unwrap();
    assert!(read("all_aml_train.gct").dataset() == read("all_aml_train.res").dataset());
    assert!(read("02_SRBCT.arff").dataset().values() == read("02_SRBCT.tab").dataset().values());
}

#[test]
#[ignore = "needs GENEBAG_DATA"]
fn the_individuals_of_a_geo_data_set_are_groups() {
    let mut source = source("GDS507.soft.gz", None, Some("disease state"));
    source.group = Some("individual".into());
    let groups = source.read().unwrap().into_cohort().unwrap().labels.group_members();
    let of_size = |size: usize| groups.iter().filter(|group| group.len() == size).count();
    assert_eq!((of_size(2), of_size(1)), (7, 3));
}
