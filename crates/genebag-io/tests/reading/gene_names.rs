//! `--gene-id` and `--gene-map`.

use crate::scratch::{Files, gzip, noted, values};

const PROBES: &str =
    "probe\tA\tB\np1\t1.5\t2\np2\t9\t9\np3\t2.5\tNA\np4\t7\t8\np5\t3\t3\np6\t4\t4\n";
const MAP: &str = "probe\tsymbol\tentrez\np1\tMYC\t4609\np2\t---\t\np3\tMYC\t4609\np4\tTP53\t7157\n\
                   p5\tHBA1 /// HBA2\t3039 /// 3040\n";

#[track_caller]
fn assert_mapped(files: &Files, genes: [&str; 2]) {
    let contents = files.read();
    assert_eq!(contents.dataset().gene_ids(), genes);
    assert_eq!(values(&contents), "[[2.0, 7.0], [2.0, 8.0]]");
    assert!(contents.notes().iter().all(|note| !note.is_warning()), "{:?}", contents.notes());
}

#[test]
fn a_map_names_merges_and_drops_probes() {
    let files = Files::new(PROBES).gene_map(MAP);
    assert_mapped(&files, ["MYC", "TP53"]);
    let counts = "mapped 3 of 6 probes to 2 genes; merged 2 into 1 gene by their mean; dropped 3 \
                  (1 with no gene, 1 with several, 1 not in the map)";
    noted(files.read().notes(), &["column `symbol`", counts]);
    assert_mapped(&files.gene_id("Entrez"), ["4609", "7157"]);
}

#[test]
fn maps_as_programs_write_them() {
    for map in [
        "symbol,probe\nMYC,p1\nMYC,p3\nTP53,p4\n",
        "p1\tMYC\np3\tMYC\np4\tTP53\n",
        "\"\",\"probe\",\"symbol\"\n\"1\",\"p1\",\"MYC\"\n\"2\",\"p3\",\"MYC\"\n\"3\",\"p4\",\"TP53\"\n",
        "probe symbol\np1 p1 MYC\np3 p3 MYC\np4 p4 TP53\n",
        "Annotation of the array\n\nProbe;Symbol\nP1;MYC\nP3;MYC\nP4;TP53\n;\n",
        "#ID = the probe\n#Gene = its symbol\nID\tGene\np1\tMYC /// MYC\np3\tMYC\np4\tTP53\n",
        // BioMart gives a probe a row for each of its genes.
        "probe,symbol\np1,MYC\np1,\np3,MYC\np4,TP53\np4,TP53\np5,HBA1\np5,HBA2\n",
    ] {
        assert_mapped(&Files::new(PROBES).gene_map(map), ["MYC", "TP53"]);
    }
    assert_mapped(&Files::new(PROBES).gene_map(gzip(MAP.as_bytes())), ["MYC", "TP53"]);
    let from_pandas = "probe,entrez\np1,4609.0\np2,\np3,4609.0\np4,7157.0\n";
    assert_mapped(&Files::new(PROBES).gene_map(from_pandas), ["4609", "7157"]);
}

#[test]
fn a_map_names_genes_that_are_columns() {
    let matrix = "sample,p1,p3,p4\nA,1.5,2.5,7\nB,2,NA,8\n";
    assert_mapped(&Files::new(matrix).gene_map(MAP), ["MYC", "TP53"]);
    Files::new(matrix).gene_id("symbol").fails(&["no column `symbol`", "--gene-map"]);
}

#[test]
fn a_column_of_the_matrix_names_the_genes() {
    let table = "probe\tsymbol\tlocus no\tA\tB\np1\tMYC\t4609\t1.5\t2\np2\t\t\t9\t9\n\
                 p3\tMYC\t4609\t2.5\tNA\np4\tTP53\t7157\t7\t8\n";
    let without_numbers = table.replace("locus no", "entrez");
    assert_mapped(&Files::new(without_numbers).gene_id("SYMBOL"), ["MYC", "TP53"]);
    assert_mapped(&Files::new(table).gene_id("locus no"), ["4609", "7157"]);
    let own = "gene\tA\tB\nMYC\t1.5\t2\n\t9\t9\nMYC\t2.5\tNA\nTP53\t7\t8\n";
    assert_mapped(&Files::new(own).gene_id("gene"), ["MYC", "TP53"]);
    let gct =
        "#1.2\n3\t2\nName\tDescription\tA\tB\np1\tMYC\t1.5\t2\np3\tMYC\t2.5\t\np4\tTP53\t7\t8\n";
    assert_mapped(&Files::new(gct).gene_id("Description"), ["MYC", "TP53"]);
}

#[test]
fn counts_are_summed_and_a_gene_is_missing_only_if_all_its_rows_are() {
    let counts = "id\tgene\tA\tB\tC\nt1\tMYC\t900\t0\tNA\nt2\tMYC\t100\t5\tNA\nt3\tTP53\t3\t70\t8\n\
                  t4\tTP53\t1\tNA\t2\n";
    let contents = Files::new(counts).gene_id("gene").read();
    assert_eq!(values(&contents), "[[1000.0, 4.0], [5.0, 70.0], [NaN, 10.0]]");
    noted(contents.notes(), &["merged 4 into 2 genes by their sum"]);
}

#[test]
fn exclusions_take_a_probe_or_a_gene() {
    let without = |pattern: &str| {
        let files = Files::new(PROBES).gene_map(MAP);
        values(&files.with(|source| source.exclude = vec![pattern.into()]).read())
    };
    assert_eq!(without("p1"), "[[2.5, 7.0], [NaN, 8.0]]");
    assert_eq!(without("MY*"), "[[7.0], [8.0]]");
}

#[test]
fn a_map_or_a_column_that_does_not_suit_is_refused() {
    let with_map = |map: &str| Files::new(PROBES).gene_map(map);
    with_map("probe,symbol\nq1,MYC\n").fails(&["map1", "none of the ids", "`q1`", "`p1`"]);
    with_map("probe,symbol\np1,\np2,NA\n").fails(&["names no single gene"]);
    with_map(PROBES).fails(&["`A` holds values", "--only-genes"]);
    with_map("probe\np1\np2\n").fails(&["two columns", "--only-genes"]);
    with_map(MAP).gene_id("name").fails(&["no column `name`", "`symbol`, `entrez`"]);
    with_map(MAP).gene_map(MAP).fails(&["--gene-map is given 2 times for one matrix"]);
    Files::new(PROBES).gene_id("symbol").fails(&["no column `symbol`", "`probe`"]);
    Files::new(PROBES).gene_id("A").fails(&["`A`", "holds values"]);
}

#[test]
fn a_map_that_shares_only_a_control_gets_a_warning() {
    let others: String = (0..9).map(|probe| format!("q{probe},G{probe}\n")).collect();
    let files = Files::new(PROBES).gene_map(format!("probe,symbol\np1,ACTB\n{others}"));
    noted(files.read().notes(), &["warning", "only 1 of", "another platform"]);
}
