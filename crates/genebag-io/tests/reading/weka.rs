//! Which attribute of an ARFF file is the class, the id or a gene.

use crate::scratch::*;

/// `attributes` are parted by semicolons, and `rows` by bars.
fn arff(attributes: &str, rows: &str) -> Files {
    let declared: String =
        attributes.split("; ").map(|own| format!("@attribute {own}\n")).collect();
    Files::new(format!("@relation r\n{declared}@data\n{}\n", rows.replace('|', "\n")))
}

const NUMBERED: &str = "sex {f,m}; g real; y numeric";

#[test]
fn a_last_attribute_that_numbers_classes_is_the_class() {
    for rows in [
        "f,1.5,0|m,2,0|f,3,1|m,4,1|m,5,?",
        "{1 1.5}|{0 m, 1 2}|{1 3, 2 1}|{0 m, 1 4, 2 1}|{0 m, 1 5, 2 ?}",
    ] {
        let contents = arff(NUMBERED, rows).read();
        assert_eq!(labels(&contents), ["0", "0", "1", "1", "?"]);
        assert_eq!(contents.dataset().gene_ids(), ["g"]);
        noted(contents.notes(), &["`y`", "as in Weka"]);
        let by_sex = arff(NUMBERED, rows).with(|source| source.label = Some("sex".into())).read();
        assert_eq!((labels(&by_sex)[0], by_sex.dataset().gene_ids().len()), ("f", 1));
    }
    let counts = arff("g integer; y integer", "70,1|8,2|90,1|5,2").read();
    assert_eq!(labels(&counts), ["1", "2", "1", "2"]);
    let named = arff("sex {f,m}; g real; outcome numeric", "f,1,0|m,2,1").read();
    assert_eq!(labels(&named), ["0", "1"]);
}

#[test]
fn a_last_gene_stays_a_gene() {
    let contents = arff(NUMBERED, "f,1.5,0.5|m,2,1|f,3,1|m,4,0.5").read();
    assert_eq!((labels(&contents)[0], contents.dataset().gene_ids().len()), ("f", 2));
    noted(contents.notes(), &["note", "`sex`", "`y`, which is read as a gene"]);

    let counts = arff(NUMBERED, "f,10,0|m,2,0|f,3,1|m,4,1").read();
    assert_eq!((labels(&counts)[0], counts.dataset().gene_ids().len()), ("f", 2));
    noted(counts.notes(), &["warning", "`y`", "--label"]);

    let rows = "f,1.5,0|m,2,0|f,3,1|m,4,1";
    let of_a_model = arff(NUMBERED, rows).with(|source| source.known_genes = vec!["y".into()]);
    assert_eq!(of_a_model.read().dataset().gene_ids(), ["g", "y"]);
    let named = arff("class {f,m}; g real; y numeric", rows).read();
    assert!(named.notes().iter().all(|note| note.kind() != "assumed-class"));
}

#[test]
fn dates_that_repeat_are_no_ids() {
    let rows = "Jan,1,a|Feb,2,a|Mar,3,b|Mar,4,b";
    let contents = arff("taken date MMM; g real; class {a,b}", rows).read();
    assert_eq!(contents.dataset().sample_ids(), ["1", "2", "3", "4"]);
    assert_eq!(contents.annotations().column("taken").unwrap().levels().len(), 3);
    arff("taken string; g real; class {a,b}", rows).fails(&["repeated", "`Mar`"]);

    let rows = "1/30/2020\t1\ta\n1/31/2020\t2\ta\n2/1/2020\t3\tb\n2/1/2020\t4\tb\n";
    let orange = Files::new(format!("taken\tg\ty\nt\tc\td\nmeta\t\tclass\n{rows}")).read();
    assert_eq!(orange.dataset().sample_ids(), ["1", "2", "3", "4"]);
}

#[test]
fn a_declared_value_is_never_missing() {
    let contents = arff("g real; class {wt,null,NA}", "1,null|2,NA|3,?|4,N/A|5,wt").read();
    assert_eq!(labels(&contents), ["null", "NA", "?", "?", "wt"]);
    assert_eq!(contents.label_column().unwrap().levels().len(), 3);
}
