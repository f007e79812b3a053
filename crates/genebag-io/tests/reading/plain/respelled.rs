//! Ids that the model or the sheet has in another spelling still show where they stand.

use genebag_io::Orientation::{SamplesInColumns, SamplesInRows};

use super::transposed;
use crate::scratch::*;

fn for_model(genes: &[&str], text: &str) -> Files {
    Files::new(text).with(|source| source.known_genes = genes.iter().map(|&id| id.into()).collect())
}

#[test]
fn respelled_genes_show_the_orientation() {
    for header in ["Tp53,Hla-a,Myc", "TP53.2,HLA.A,MYC.1"] {
        let text = format!(",{header}\nP1,1.5,2.5,3.5\n");
        let read = |text: &str| for_model(&["TP53", "HLA-A", "MYC"], text).read();
        assert_eq!(read(&text).orientation(), SamplesInRows);
        assert_eq!(read(&transposed(&text)).orientation(), SamplesInColumns);
    }
}

#[test]
fn respelled_genes_show_the_column_of_ids() {
    let plain = "symbol,ensembl,P1\nTP53,ENSG01.7,5\nMYC,ENSG02.7,9\n";
    let contents = for_model(&["ENSG01.3", "ENSG02"], plain).read();
    assert_eq!(contents.dataset().gene_ids(), ["ENSG01.7", "ENSG02.7"]);

    let gdc = "gene_id,gene_name,unstranded,stranded_first\nENSG01,TP53,5,2\nENSG02,MYC,9,4\n";
    assert_eq!(for_model(&["Tp53", "Myc"], gdc).read().dataset().gene_ids(), ["TP53", "MYC"]);
}

#[test]
fn of_two_spellings_the_column_with_the_models_own_is_taken() {
    let text = "human,mouse,P1\nEGFR,Egfr,5\nMYC,Myc,9\n";
    assert_eq!(for_model(&["Egfr", "Myc"], text).read().dataset().gene_ids(), ["Egfr", "Myc"]);
}

#[test]
fn a_respelled_gene_in_the_first_row_is_no_header() {
    let text = "Myc,3,8,20\nEgfr,5,1,7\nKras,9,4,2\n";
    for_model(&["MYC", "EGFR", "KRAS"], text).fails(&["line 1", "where the header should be"]);
}

#[test]
fn barcodes_of_another_length_show_the_orientation_and_the_column_of_ids() {
    let sheet = "patient,label\nTCGA-A1-0001,a\nTCGA-A1-0002,b\n";
    for text in [
        "gene,TP53,MYC\nTCGA-A1-0001-01,1.5,2.5\nTCGA-A1-0002-01,3.5,4.5\n",
        "id,aliquot,TP53,MYC\nf9,TCGA-A1-0001-01A,1.5,2.5\nc4,TCGA-A1-0002-01A,3.5,4.5\n",
        "sample,TCGA-A1-0001-01,TCGA-A1-0002-01\nTP53,1.5,3.5\nMYC,2.5,4.5\n",
    ] {
        let contents = Files::new(text).sheet(sheet).read();
        assert_eq!(contents.dataset().gene_ids(), ["TP53", "MYC"]);
        assert_eq!(labels(&contents), ["a", "b"]);
    }
}
