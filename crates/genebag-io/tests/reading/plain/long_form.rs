use super::table;
use crate::scratch::*;

/// A row for each pair of the two counts, of which the first changes slowest.
fn pairs(header: &str, counts: [usize; 2], row: impl Fn(usize, usize) -> String) -> String {
    table(header, counts[0] * counts[1], |index| row(index / counts[1], index % counts[1]))
}

#[track_caller]
fn is_refused(text: &str) {
    Files::new(text).fails(&["long form", "pivot"]);
}

#[test]
fn tidy_tables_are_refused_under_any_headings_and_in_either_order() {
    for header in [
        "sample,gene,value",
        "patient,symbol,tpm",
        "Sample Name,Target Name,CT",
        "id,variable,value",
        "Var1,Var2,value",
        "mouse,what,level",
    ] {
        for [samples, genes] in [[4, 5], [3, 1500], [1500, 3]] {
            is_refused(&pairs(header, [samples, genes], |s, g| format!("s{s},g{g},{g}.5")));
            is_refused(&pairs(header, [genes, samples], |g, s| format!("s{s},g{g},{g}.5")));
        }
    }
}

#[test]
fn further_columns_do_not_hide_the_long_form() {
    is_refused(&pairs("gene,sample,label,count", [5, 4], |g, s| {
        format!("g{g},{},{},{g}", s + 100, ["a", "b"][s % 2])
    }));
    is_refused(&pairs("sample,Name,Length,EffectiveLength,TPM,NumReads", [2, 1200], |s, g| {
        format!("s{s},t{g},900,720.5,1.5,{g}")
    }));
    let wells = "* Block Type = 96-Well\n\n[Results]\nWell,Position,Sample Name,Target Name,CT,Tm";
    is_refused(&pairs(wells, [4, 9], |s, well| {
        let cycle = if well < 3 { "Undetermined" } else { "24.5" };
        format!("{},{s}-{well},s{s},g{},{cycle},80.5", 9 * s + well + 1, well / 3)
    }));
    is_refused(pairs("", [4, 5], |s, g| format!("s{s},g{g},{g}.5")).trim_start());
}

#[test]
fn crossed_annotations_beside_genes_are_no_long_form() {
    let tissues = ["liver", "lung", "skin"];
    let panel =
        pairs("patient,tissue,g1,g2", [4, 3], |p, t| format!("p{p},{},1.5,2.5", tissues[t]));
    assert_eq!(Files::new(&panel).read().dataset().gene_ids(), ["g1", "g2"]);

    let named_samples = pairs("sample,donor,tissue,count,g1", [4, 3], |p, t| {
        format!("s{p}{t},p{p},{},1.5,2.5", tissues[t])
    });
    assert_eq!(Files::new(named_samples).read().dataset().sample_ids().len(), 12);

    let told = Files::new(panel.replace("g2", "count"))
        .with(|source| source.orientation = Some(genebag_io::Orientation::SamplesInRows));
    assert_eq!(told.read().dataset().gene_ids(), ["g1", "count"]);
}

#[test]
fn one_sample_with_a_few_repeated_genes_is_no_long_form() {
    let text = table("gene,source,count", 30, |row| format!("g{},havana,{row}", row % 25));
    assert_eq!(Files::new(text).read().dataset().gene_ids().len(), 30);
}

#[test]
fn one_marker_measured_at_each_visit_is_no_long_form() {
    let visits = |heading: &str| {
        let header = format!("patient,{heading},label,PSA");
        Files::new(pairs(&header, [8, 3], |p, t| format!("p{p},t{t},{},1.5", ["a", "b"][p % 2])))
    };
    assert_eq!(visits("timepoint").read().dataset().gene_ids(), ["PSA"]);
    visits("Zeitpunkt").fails(&["long form", "--samples-in"]);
}

#[test]
fn samples_that_never_recur_are_no_long_form() {
    let text = table("sample,target,CPM,TP53", 12, |row| format!("s{row},t{},1.5,2.5", row / 6));
    assert_eq!(Files::new(text).read().dataset().gene_ids(), ["CPM", "TP53"]);
}
