//! One cohort in every format, and what is particular to each.

use genebag_io::{Format, Orientation, Source};

use crate::scratch::*;

const VALUES: &str =
    "[[1234.5, 3.5, 7.1], [-2.25, 4.0, 2345.75], [0.0, NaN, -0.3], [12000.0, 1.125, 9.0]]";

/// Each matrix of the fixtures, with its sheet if it needs one.
pub(crate) const FIXTURES: [(&str, Option<&str>, Format); 17] = [
    ("genes-in-rows.tsv", Some("samples.csv"), Format::Delimited),
    ("samples-in-rows.csv", None, Format::Delimited),
    ("write-table.txt", Some("samples.csv"), Format::Delimited),
    ("write-csv.csv", Some("classes.cls"), Format::Delimited),
    ("feature-counts.txt", Some("samples.csv"), Format::Delimited),
    ("cbioportal.txt", Some("cbioportal-clinical.txt"), Format::Delimited),
    ("workbook.xlsx", Some("workbook.xlsx"), Format::Xlsx),
    ("version-1.2.gct", Some("classes.cls"), Format::Gct),
    ("version-1.3.gct", None, Format::Gct),
    ("calls.res", Some("classes.cls"), Format::Res),
    ("series-matrix.txt", None, Format::SeriesMatrix),
    ("data-set.soft", None, Format::Soft),
    ("dense.arff", None, Format::Arff),
    ("sparse.arff", None, Format::Arff),
    ("three-line.tab", None, Format::Orange),
    ("one-line.tab", None, Format::Orange),
    ("indexed.libsvm", None, Format::Libsvm),
];

#[test]
fn every_format_gives_the_same_cohort() {
    for (name, sheet, format) in FIXTURES {
        let bytes = std::fs::read(fixture(name)).unwrap();
        let mut spellings = vec![bytes.clone()];
        if let Ok(text) = String::from_utf8(bytes) {
            let (first, second) = text.as_bytes().split_at(text.len() / 2);
            spellings.push([gzip(first), gzip(second)].concat());
            spellings.push(format!("\u{feff}{}", text.replace('\n', "\r\n")).into());
        }
        for bytes in spellings {
            let files = Files::new(bytes).with(|source| source.samples = sheet.map(fixture));
            let contents = files.source.read().unwrap_or_else(|error| panic!("{name}: {error}"));
            let dataset = contents.dataset();
            assert_eq!((contents.format(), contents.missing()), (format, 1), "{name}");
            assert_eq!(values(&contents), VALUES, "{name}");
            if format == Format::Libsvm {
                assert_eq!(dataset.gene_ids(), ["1", "2", "3"]);
                assert_eq!(labels(&contents), ["1", "-1", "1", "-1"]);
            } else {
                assert_eq!(dataset.gene_ids(), ["TP53", "BRCA1", "MYC"], "{name}");
                assert!(dataset.sample_ids()[3].contains("GSM104"), "{name}");
                assert_eq!(labels(&contents), ["tumor", "normal", "tumor", "normal"], "{name}");
            }
        }
    }
}

#[test]
fn annotations_inside_a_file_serve_as_groups_and_filters() {
    for name in ["version-1.3.gct", "series-matrix.txt", "data-set.soft"] {
        let mut source = Source::new(fixture(name));
        source.group = Some("Patient".into());
        assert_eq!(source.read().unwrap().into_cohort().unwrap().labels.groups(), [0, 0, 1, 1]);
        source.filters = vec![("patient".into(), "P2".into())];
        assert_eq!(source.read().unwrap().dataset().sample_ids(), ["GSM103", "GSM104"]);
    }
}

#[test]
fn names_of_formats_and_orientations_read_back() {
    for (.., format) in FIXTURES {
        assert_eq!(format.to_string().parse::<Format>().unwrap(), format);
    }
    assert_eq!(Format::Gct.to_string(), "gct");
    assert_eq!("rows".parse::<Orientation>().unwrap(), Orientation::SamplesInRows);
    assert_eq!(Orientation::SamplesInColumns.to_string(), "columns");
    fails("loom".parse::<Format>(), &["`loom`", "gct, res"]);
    Files::new(MATRIX).with(|source| source.format = Some(Format::Gct)).fails(&["#1.2"]);
}

#[test]
fn an_empty_series_matrix_points_to_the_supplementary_files() {
    let series = "!Series_title\t\"RNA-seq\"\n!series_matrix_table_begin\n\"ID_REF\"\t\"GSM1\"\n\
                  !series_matrix_table_end\n";
    Files::new(series).fails(&["empty", "supplementary files"]);
}

#[test]
fn a_sample_in_two_subsets_of_one_type_has_both_values() {
    let text = std::fs::read_to_string(fixture("data-set.soft")).unwrap();
    let contents = Files::new(text.replace("GSM102,GSM104", "GSM101,GSM102,GSM104")).read();
    assert_eq!(labels(&contents), ["tumor; normal", "normal", "tumor", "normal"]);
}

#[test]
fn cls_labels_are_positions_names_or_symbols() {
    let read = |labels: &str| Files::new(MATRIX).sheet(format!("4 2 1\n# ALL AML\n{labels}\n"));
    assert_eq!(labels(&read("AML all ALL AML").read()), ["AML", "ALL", "ALL", "AML"]);
    assert_eq!(labels(&read("x y y x").read()), ["ALL", "AML", "AML", "ALL"]);
    assert_eq!(labels(&read("1.0 0.0 0.0 1.0").read()), ["AML", "ALL", "ALL", "AML"]);
    let reversed = read("1 0 0 1").read();
    assert_eq!(labels(&reversed), ["AML", "ALL", "ALL", "AML"]);
    noted(reversed.notes(), &["warning", "GSEA"]);
    read("0 1 0").fails(&["4 samples", "3 labels"]);
    read("0 1 2 0").fails(&["more kinds of label"]);
    Files::new(MATRIX).sheet("3 2 1\n# a b\n0 1 0\n").fails(&["3 labels", "4 samples"]);
    Files::new(MATRIX).sheet("#numeric\n#age\n1 2 3 4\n").fails(&["continuous"]);
}

#[test]
fn an_arff_class_must_be_declared() {
    let header = "@relation r\n@attribute g numeric\n@attribute class {normal,tumor}\n@data\n";
    assert_eq!(labels(&Files::new(format!("{header}1,tumor\n2,?\n")).read()), ["tumor", "?"]);
    Files::new(format!("{header}1,tumor\n2,nor")).fails(&["line 6", "`nor`", "cut short"]);
}

#[test]
fn oranges_line_of_flags_is_known_by_its_words() {
    for flags in ["\n \t\tclass unit=1\n", "\t\tc\n"] {
        let contents = Files::new(format!("g1\tg2\ty\nc\tc\td\n{flags}1\t~\ta\n")).read();
        assert_eq!((values(&contents), labels(&contents)), ("[[1.0, NaN]]".into(), vec!["a"]));
    }
    assert_eq!(Files::new("g1\tg2\nc\tc\n?\t?\n1\t2\n").read().missing(), 2);
}

#[test]
fn orange_leaves_a_type_that_is_absent_or_unknown_to_the_cells() {
    for declarations in [
        "\t\t\t\nmeta\t\t\tclass",
        "\t\t\t\nm\t\t\tc",
        "continuous\tfloat\t\t\nmeta\tmine\t\tclass",
    ] {
        let text = format!("dose\tg1\tsite\ty\n{declarations}\n5\t1\tlung\ta\n5\t2\tskin\tb\n");
        let contents = Files::new(text).read();
        assert_eq!(values(&contents), "[[1.0], [2.0]]", "{declarations}");
        assert_eq!(labels(&contents), ["a", "b"]);
        assert_eq!(contents.annotations().column("site").unwrap().levels().len(), 2);
    }
}

#[test]
fn a_plain_table_is_not_taken_for_oranges() {
    for rows in ["tissue type\tT\tN\tT\tN", "cell type\tc\td\tc\td\nclass\tx\ty\tx\ty"] {
        let contents = Files::new(MATRIX.replacen('\n', &format!("\n{rows}\n"), 1)).read();
        assert_eq!(contents.dataset(), Files::new(MATRIX).read().dataset(), "{rows}");
    }
    assert_eq!(Files::new("gene,m#1,m#2\ng,1,2\n").read().dataset().sample_ids(), ["m#1", "m#2"]);
}

#[test]
fn a_libsvm_cohort_is_as_wide_as_the_model() {
    let known = ["1", "2", "3"].map(String::from).to_vec();
    let contents = Files::new("1 2:5 # first\n").with(|source| source.known_genes = known).read();
    assert_eq!(values(&contents), "[[0.0, 5.0, 0.0]]");
    assert_eq!(Files::new("1 0:4 1:5\n").read().dataset().gene_ids(), ["0", "1"]);
    Files::new("1 1:4 1:5\n").fails(&["line 1", "index 1 occurs twice"]);
}

#[test]
fn a_worksheet_is_chosen_by_name_or_by_size() {
    let mut source = Source::new(fixture("workbook.xlsx"));
    noted(source.read().unwrap().notes(), &["worksheet `Expression`", "--worksheet"]);
    source.worksheet = Some("counts".into());
    fails(source.read(), &["no worksheet `counts`", "`Expression`"]);

    let mut source = Source::new(fixture("genes-in-rows.tsv"));
    (source.samples, source.worksheet) = (Some(fixture("workbook.xlsx")), Some("samples".into()));
    let contents = source.read().unwrap();
    assert_eq!(
        contents.annotations().column("taken").unwrap().values()[1].as_deref(),
        Some("2020-09-02")
    );
}

#[test]
fn files_of_other_kinds_are_named() {
    Files::new(b"\xd0\xcf\x11\xe0\xa1\xb1").fails(&["not a readable workbook"]);
    Files::new(gzip(b"ARROW1\0\0")).fails(&["Feather", "Parquet"]);
    Files::new("^SERIES = GSE1\n!Series_title = x\n").fails(&["series matrix"]);
    Files::new("4 2 1\n# a b\n0 1 0 1\n").fails(&["CLS", "--samples"]);
    Files::new("<!DOCTYPE html>\n<p>Not found").fails(&["web page"]);
    Files::new(gzip(&[&[0; 257][..], b"ustar\0"].concat())).fails(&["tar archive"]);
    Files::new("<!doctype html>\n<p>Not found").fails(&["web page"]);
    Files::new(gzip(&gzip(MATRIX.as_bytes()))).fails(&["packed twice"]);
    Files::new("BZh11AY&SY").fails(&["bzip2"]);
    Files::new("").fails(&["empty"]);
    fails(Source::new("no such file").read(), &["cannot read no such file"]);
}
