use super::{count, kinds, table, transposed};
use crate::scratch::*;

fn with_column(name: &str, number: impl Fn(usize) -> usize) -> String {
    table(&format!("sample,label,g1,{name},g2"), 24, |row| {
        format!(
            "s{row},{},{},{},{}",
            ["a", "b"][row / 12],
            count(row),
            number(row),
            count(row + 50)
        )
    })
}

fn with_gaps(row: usize) -> usize {
    2 + 5 * row + row % 3
}

#[test]
fn row_numbers_with_gaps_are_left_out_in_either_orientation() {
    let names =
        "X|X.1|level_0|No.|no|S.No|#|Unnamed: 0|Unnamed..0|...1|V1|Column1|row|row_number|N°";
    for name in names.split('|') {
        let text = with_column(name, with_gaps);
        for text in [transposed(&text), text] {
            let contents = Files::new(&text).read();
            assert_eq!(contents.dataset().gene_ids(), ["g1", "g2"], "{text}");
            noted(contents.notes(), &["note", &format!("`{name}`")]);
        }
    }
}

#[test]
fn stacked_or_shuffled_row_numbers_are_left_out() {
    for text in [
        with_column("level_0", |row| row % 4),
        with_column("X", |row| with_gaps(row % 12)),
        with_column("X", |row| row * 7 % 31),
    ] {
        assert_eq!(Files::new(&text).read().dataset().gene_ids(), ["g1", "g2"], "{text}");
    }
}

#[test]
fn row_numbers_are_neither_a_sample_nor_the_ids_of_genes() {
    let after = table("gene,X,A,B", 10, |row| format!("g{row},{},1,2", with_gaps(row)));
    let before = table("No.,what,A,B", 10, |row| format!("{},g{row},1,2", with_gaps(row)));
    for text in [after, before] {
        let contents = Files::new(text).read();
        assert_eq!(contents.dataset().sample_ids(), ["A", "B"]);
        assert_eq!(contents.dataset().gene_ids()[9], "g9");
    }
}

#[test]
fn genes_with_such_names_stay() {
    for name in ["X", "row", "sno", "NO", "V1"] {
        let contents = Files::new(with_column(name, |row| count(row + 99))).read();
        assert_eq!(contents.dataset().gene_ids(), ["g1", name, "g2"]);
        assert!(contents.notes().is_empty(), "{:?}", contents.notes());
    }
    let sorted_by_v1 = with_column("V1", with_gaps).replacen("g1", "V2", 1).replacen("g2", "V3", 1);
    assert_eq!(Files::new(sorted_by_v1).read().dataset().gene_ids(), ["V2", "V1", "V3"]);

    let of_a_model = Files::new(with_column("X", with_gaps))
        .with(|source| source.known_genes = vec!["g1".into(), "X".into()]);
    assert_eq!(of_a_model.read().dataset().gene_ids(), ["g1", "X", "g2"]);
}

#[test]
fn a_rising_column_of_another_name_stays_with_a_warning_that_exclude_ends() {
    let files = Files::new(with_column("ESR1", with_gaps));
    let contents = files.read();
    assert_eq!(contents.dataset().gene_ids(), ["g1", "ESR1", "g2"]);
    noted(contents.notes(), &["warning", "row numbers", "`ESR1`", "--exclude"]);
    let contents = files.with(|source| source.exclude = vec!["ESR1".into()]).read();
    assert_eq!(kinds(&contents), ["excluded-genes"]);
}

#[test]
fn distinct_counts_named_like_the_next_column_are_no_ids() {
    let samples = table("S1,S2,gene", 8, |row| format!("{},5,g{row}", count(row)));
    assert_eq!(Files::new(samples).read().dataset().sample_ids(), ["S1", "S2"]);
    let genes = table("g1,g2,g3,label", 8, |row| format!("{},1.5,2.5,a", count(row)));
    assert_eq!(Files::new(genes).read().dataset().gene_ids(), ["g1", "g2", "g3"]);
    let entrez = table("V1,V2,V3", 8, |row| format!("{},1.5,2.5", count(row)));
    assert_eq!(Files::new(entrez).read().dataset().sample_ids(), ["V2", "V3"]);
}

#[test]
fn a_rising_count_of_unassigned_reads_is_not_said_to_be_a_gene() {
    let contents = Files::new(with_column("__no_feature", with_gaps)).read();
    assert_eq!(kinds(&contents), ["unassigned-reads"]);
}

#[test]
fn nitric_oxide_is_left_out_only_if_it_rises() {
    let panel = |heading: &str, number: fn(usize) -> usize| {
        let header = format!("sample,label,IL6,{heading},TNF");
        Files::new(table(&header, 10, |row| format!("s{row},a,1.5,{},2.5", number(row)))).read()
    };
    assert_eq!(panel("NO", count).dataset().gene_ids(), ["IL6", "NO", "TNF"]);
    assert_eq!(kinds(&panel("no", count)), ["row-numbers"]);
    assert_eq!(kinds(&panel("NO", with_gaps)), ["row-numbers"]);
}
