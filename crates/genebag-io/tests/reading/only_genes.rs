//! `--only-genes`.

use crate::scratch::{Files, gzip, noted, values};

const MATRIX: &str = "gene\tA\tB\nESR1\t1\t2\nMYC\t3\t4\nTP53\t5\t6\nMYC\t7\t8\n";

fn genes(files: &Files) -> String {
    files.read().dataset().gene_ids().join(" ")
}

#[test]
fn the_file_is_a_list_a_matrix_or_a_table() {
    for file in [
        "TP53\nMYC\nKRAS\n",
        "tp53, myc",
        "gene\tX\tY\nTP53\t1\t2\nKRAS\tNA\t2\nMYC\t1\t2\n",
        "sample,TP53,MYC,KRAS\nX,1.5,2,3\nY,2.5,3,4\n",
        "#1.2\n2\t1\nName\tDescription\tX\nTP53\tna\t1\nMYC\tna\t2\n",
        "gene,logFC,padj\nTP53,1.5,0.01\nMYC,-2,0.02\n",
        "probe\tsymbol\np1\tTP53\np2\tMYC\np3\tESR1 /// ESR2\n",
    ] {
        let files = Files::new(MATRIX).only_genes(file);
        assert_eq!(genes(&files), "MYC TP53 MYC", "{file}");
        assert_eq!(values(&files.read()), "[[3.0, 5.0, 7.0], [4.0, 6.0, 8.0]]");
    }
    let files = Files::new(MATRIX).only_genes(gzip(b"TP53\nKRAS\n"));
    noted(files.read().notes(), &["keeps 1 of 4 genes", "1 more: `KRAS`"]);
}

#[test]
fn repeated_files_intersect() {
    assert_eq!(genes(&Files::new(MATRIX).only_genes("TP53\nMYC").only_genes("ESR1\nTP53")), "TP53");
    Files::new(MATRIX).only_genes("MYC").only_genes("ESR1").fails(&["genes2 leaves no gene"]);
    Files::new(MATRIX).only_genes("").fails(&["genes1", "no genes"]);
}

#[test]
fn the_genes_are_those_after_naming() {
    let mapped = || {
        let matrix = "probe\tA\tB\np1\t1\t2\np2\t3\t4\np3\t5\t6\n";
        Files::new(matrix).gene_map("probe,entrez\np1,1\np2,2\np3,3\n").gene_id("entrez")
    };
    // The first column has more of the ids, but they are its row numbers.
    assert_eq!(genes(&mapped().only_genes("id,entrez\n1,3\n2,70\n3,80\n")), "3");
    assert_eq!(genes(&mapped().only_genes("id,entrez,X,Y\nq1,2,1.5,2\nq2,9,2.5,3\n")), "2");
    assert_eq!(genes(&mapped().only_genes("p1\np3\n")), "1 3");
}
