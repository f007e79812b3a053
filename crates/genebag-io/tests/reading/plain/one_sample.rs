use genebag_io::{Contents, Source};

use super::{cls, count, table};
use crate::scratch::*;

/// Each program's header, and its row for the gene `{id}` with the value `{value}`.
const FILES: [(&str, &str); 14] = [
    ("Name|Length|EffectiveLength|TPM|NumReads\n", "{id}|900|720.5|1.5|{value}"),
    ("target_id|length|eff_length|est_counts|tpm\n", "{id}|900|720.5|{value}|1.5"),
    ("bundle_id|target_id|length|eff_length|tot_counts|est_counts\n", "1|{id}|900|720|9|{value}"),
    (
        "gene_id|transcript_id(s)|length|effective_length|expected_count|TPM|FPKM\n",
        "{id}|t1,t2|900|720.5|{value}|1.5|2.5",
    ),
    (
        "transcript_id|gene_id|length|effective_length|expected_count|TPM|FPKM|IsoPct\n",
        "{id}|G|900|720.5|{value}|1.5|2.5|50",
    ),
    ("miRNA_ID|read_count|reads_per_million_miRNA_mapped|cross-mapped\n", "{id}|{value}|1.5|N"),
    (
        "Gene ID|Gene Name|Reference|Strand|Start|End|Coverage|FPKM|TPM\n",
        "{id}|-|1|+|100|900|3.5|2.5|{value}",
    ),
    (
        "t_id|chr|strand|start|end|t_name|num_exons|length|gene_id|gene_name|cov|FPKM\n",
        "1|1|+|100|900|{id}|3|800|G|.|3.5|{value}",
    ),
    (
        "tracking_id|class_code|nearest_ref_id|gene_id|gene_short_name|tss_id|locus|length|\
         coverage|FPKM|FPKM_conf_lo|FPKM_conf_hi|FPKM_status\n",
        "{id}|-|-|{id}|-|-|1:100-900|800|3.5|{value}|0|99|OK",
    ),
    ("gene|TPM|FPKM|raw_count\n", "{id}|1.5|2.5|{value}"),
    ("ID_REF|VALUE|ABS_CALL|DETECTION P-VALUE\n", "{id}|{value}|P|0.01"),
    ("N_unmapped|9|9|9\nN_multimapping|8|8|8\nN_noFeature|1|7|6\n", "{id}|{value}|3|4"),
    ("", "{id}|{value}"),
    ("", "{id}|TSPAN6|protein_coding|{value}"),
];

fn written((header, row): (&str, &str), ids: [&str; 3], values: [&str; 3]) -> String {
    let line = |at: usize| row.replace("{id}", ids[at]).replace("{value}", values[at]) + "\n";
    format!("{header}{}{}{}", line(0), line(1), line(2)).replace('|', "\t")
}

fn read_as(name: &str, text: &[u8]) -> Contents {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, text).unwrap();
    Source::new(path).read().unwrap()
}

#[test]
fn each_programs_file_is_one_sample_with_all_its_genes() {
    for file in FILES {
        for ids in [["ENSG01.5", "ENSG02.1", "ENSG03.9"], ["thrL", "A1BG", "MYC"], ["1", "29", "7"]]
        {
            for cells in [["156", "0", "7"], ["0", "12.5", "7"]] {
                let text = written(file, ids, cells);
                let contents = Files::new(&text).source.read().expect(&text);
                assert_eq!(contents.dataset().sample_ids(), ["matrix"], "{text}");
                assert_eq!(contents.dataset().gene_ids(), ids, "{text}");
                let expected = cells.map(|cell| cell.parse::<f64>().unwrap());
                assert_eq!(contents.dataset().values().row(0), expected, "{text}");
                noted(contents.notes(), &["note", "one sample", "column"]);
            }
        }
    }
}

#[test]
fn the_folder_names_the_sample_where_the_program_names_the_file() {
    let text = written(FILES[0], ["a", "b", "c"], ["1", "2", "3"]);
    for (path, sample) in [
        ("run/P7/quant.sf", "P7"),
        ("P7/abundance.tsv.gz", "P7"),
        ("P7/logs/../quant.sf", "P7"),
        ("run/P7.sf", "P7"),
        ("run/P7.genes.results", "P7"),
        ("run/P7_quant.sf", "P7"),
        ("run/P7ReadsPerGene.out.tab", "P7"),
        ("run/requant.sf", "requant"),
    ] {
        assert_eq!(read_as(path, text.as_bytes()).dataset().sample_ids(), [sample], "{path}");
    }
    let trimmed = read_as("P7.ReadsPerGene.out.tab", b"g1\t5\t2\t3\ng2\t9\t1\t8\n");
    assert_eq!(values(&trimmed), "[[5.0, 9.0]]");
}

#[test]
fn a_models_symbols_are_found_beside_the_ids() {
    let gdc = "gene_id\tgene_name\tunstranded\tstranded_first\nN_unmapped\t\t9\t9\n\
               ENSG1\tMYC\t5\t2\nENSG2\tTP53\t7\t3\n";
    for text in [gdc, "ENSG1\tMYC\t5\nENSG2\tTP53\t7\n__no_feature\t\t9\n"] {
        let contents =
            Files::new(text).with(|source| source.known_genes = vec!["MYC".into()]).read();
        assert_eq!(contents.dataset().gene_ids(), ["MYC", "TP53"]);
        assert_eq!(values(&contents), "[[5.0, 7.0]]");
    }
}

#[test]
fn columns_that_name_samples_keep_their_names() {
    let feature_counts = "Geneid\tChr\tStart\tEnd\tStrand\tLength\tP7.bam\ng1\t1\t5\t9\t+\t5\t70\n";
    assert_eq!(Files::new(feature_counts).read().dataset().sample_ids(), ["P7.bam"]);
    let pasted = "Name,TPM,NumReads,TPM.1,NumReads.1\ng1,1,2,3,4\n";
    assert_eq!(Files::new(pasted).read().dataset().sample_ids().len(), 4);
    let in_sheet = Files::new("gene,CT\ng1,5\n").sheet("sample,label\nCT,control\n");
    assert_eq!(in_sheet.read().dataset().sample_ids(), ["CT"]);
}

#[test]
fn a_count_that_is_also_a_label_in_the_sheet_is_no_sample_id() {
    let files = Files::new("A1BG\t1\nA2M\t40\n").sheet("sample,label\nmatrix,1\n");
    assert_eq!(files.read().dataset().gene_ids(), ["A1BG", "A2M"]);
}

#[test]
fn several_columns_without_a_header_need_a_label_for_each() {
    for first in ["ENSG1\t110\t125\t159\t260", "A1BG\t110\t25\t159\t26", "7157\t110\t25\t159\t26"] {
        let id = first.split('\t').next().unwrap();
        let text = table(first, 8, |row| format!("{id}{row}\t{}\t3\t4\t5", count(row)));
        Files::new(&text).fails(&["line 1", "header"]);
        let contents = Files::new(&text).sheet(cls(4)).read();
        assert_eq!(contents.dataset().sample_ids(), ["1", "2", "3", "4"]);
        assert_eq!(contents.dataset().gene_ids()[0], id);
    }
    Files::new("N_unmapped\t9\t8\t7\ng1\t1\t2\t3\n").fails(&["line 1", "header"]);
}

#[test]
fn numbers_that_name_the_samples_stay_the_header() {
    let counts = |header: &str| table(header, 8, |row| format!("A{row}B\t{}\t3\t4", count(row)));
    let sheet = "id,label\n305,a\n101,b\n207,a\n";
    for files in [
        Files::new(counts("gene\t305\t101\t207")),
        Files::new(counts("305\t101\t207")),
        Files::new(counts("HGNC2\t101\t207\t305")),
        Files::new(counts("HGNC2\t305\t101\t207")).sheet(sheet),
    ] {
        let contents = files.read();
        assert!(contents.dataset().sample_ids().contains(&"305".into()));
        assert!(!format!("{:?}", contents.notes()).contains("numbers-as-header"));
    }
    let doubtful = Files::new(counts("Eiweiss\t305\t101\t207")).read();
    noted(doubtful.notes(), &["warning", "line 1", "header", "`Eiweiss`"]);
}

#[test]
fn a_first_gene_without_its_value_is_no_header() {
    let counts = |first: &str| Files::new(format!("ENSG1\t{first}\nENSG2\t5\nENSG3\t7\n"));
    assert_eq!(values(&counts("NA").read()), "[[NaN, 5.0, 7.0]]");
    counts("about 9").fails(&["line 1", "`ENSG1`", "`about 9`"]);
}

#[test]
fn a_file_that_was_retyped_is_still_one_sample() {
    let text = "Gene Id,Unstranded,Stranded First\n,reads,reads\ng1,5,2\ng2,7,3\n";
    assert_eq!(values(&Files::new(text).read()), "[[5.0, 7.0]]");
}

#[test]
fn a_heading_in_capitals_above_numeric_samples_is_no_gene() {
    for corner in ["GENE_SYM", "PROTEIN", "miRNA"] {
        let text = format!("{corner},981,392,495\nEGFR,5,1,7\nMYC,9,4,2\n");
        let contents = Files::new(text).sheet(super::cls(3)).read();
        assert_eq!(contents.dataset().sample_ids(), ["981", "392", "495"]);
        assert!(contents.notes().iter().all(|note| !note.is_warning()));
    }
    let genes = Files::new("gene_a,981\ngene_b,5\ngene_c,9\n").read();
    assert_eq!(genes.dataset().gene_ids(), ["gene_a", "gene_b", "gene_c"]);
}
