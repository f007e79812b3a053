//! Folders that the quantifiers wrote, against the matrices that tximport and edgeR make of them.

use std::fs;
use std::path::{Path, PathBuf};

use genebag_io::{Contents, Source};
use tempfile::TempDir;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/quantified").join(name)
}

fn read(source: &Source) -> Contents {
    source.read().unwrap_or_else(|error| panic!("{error}"))
}

fn refusal(source: &Source) -> String {
    source.read().map(|_| ()).unwrap_err().to_string()
}

#[track_caller]
fn assert_gives(source: &Source, expected: &str) {
    let (own, peer) =
        (read(source), read(&Source::new(fixture(&format!("expected/{expected}.tsv")))));
    assert!(!own.notes().iter().any(|note| note.is_warning()), "{:?}", own.notes());
    let (own, peer) = (own.dataset(), peer.dataset());
    assert_eq!((own.sample_ids(), own.gene_ids()), (peer.sample_ids(), peer.gene_ids()));
    for (own, peer) in own.values().as_slice().iter().zip(peer.values().as_slice()) {
        assert!((own - peer).abs() <= 1e-13 * peer, "{expected}: {own} and {peer}");
    }
}

fn several(mut paths: impl Iterator<Item = PathBuf>) -> Source {
    let mut source = Source::new(paths.next().unwrap());
    source.further_matrices.extend(paths);
    source
}

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

const COUNTS: &str = "MYC\t5\nTP53\t7\nEGFR\t0\n__no_feature\t3\n";

#[test]
fn each_programs_folder_gives_the_counts_of_its_genes() {
    for program in ["rsem", "star", "htseq", "featurecounts"] {
        assert_gives(&Source::new(fixture(program)), program);
    }
    for program in ["salmon", "kallisto", "rsem"] {
        let mut source = Source::new(fixture(program));
        source.gene_map.push(fixture("tx2gene.tsv"));
        assert_gives(&source, program);
    }
}

#[test]
fn several_files_or_folders_of_one_sample_are_one_matrix() {
    for (pattern, expected) in [
        ("salmon/S#", "salmon"),
        ("salmon/S#/quant.sf", "salmon"),
        ("rsem/S#.isoforms.results", "rsem-isoforms"),
    ] {
        let mut source = several((1..=6).map(|it| fixture(&pattern.replace('#', &it.to_string()))));
        source.gene_map.push(fixture("tx2gene.tsv"));
        source.samples = Some(fixture("samples.tsv"));
        assert_gives(&source, expected);
        assert_eq!(read(&source).into_cohort().unwrap().roles.batch, None);
    }
}

#[test]
fn an_assay_picks_another_column() {
    let mut salmon = Source::new(fixture("salmon"));
    salmon.gene_map.push(fixture("tx2gene.tsv"));
    salmon.assay = Some("tpm".into());
    assert_gives(&salmon, "salmon-tpm");
    let mut star = Source::new(fixture("star"));
    star.assay = Some("stranded_second".into());
    assert_gives(&star, "star-reverse");
    salmon.assay = Some("Length".into());
    assert!(refusal(&salmon).contains("the assays are `NumReads`, `TPM`"));
}

#[test]
fn the_sheet_settles_which_form_of_a_name_is_meant() {
    let ending = ".rna_seq.augmented_star_gene_counts.tsv";
    let gdc = "# gene-model: GENCODE v36\n\
        gene_id\tgene_name\tgene_type\tunstranded\tstranded_first\tstranded_second\ttpm_unstranded\n\
        N_unmapped\t\t\t9\t9\t9\t\n\
        ENSG01.5\tMYC\tprotein_coding\t5\t2\t3\t1.5\n\
        ENSG02.1\tTP53\tprotein_coding\t7\t3\t4\t2.5\n";
    let (first, second) = (format!("f-1/a{ending}"), format!("f-2/b{ending}"));
    let cases = [
        (first.as_str(), second.as_str(), gdc, ["f-1", "f-2"].map(String::from)),
        (&first, &second, gdc, [format!("a{ending}"), format!("b{ending}")]),
        (&first, &second, gdc, ["a", "b"].map(String::from)),
        ("P1_lane1.txt", "P2_lane1.txt", COUNTS, ["P1", "P2"].map(String::from)),
        ("GSM1_a.txt", "GSM2_b.txt", COUNTS, ["GSM1", "GSM2"].map(String::from)),
        ("P1/out/counts.txt", "P2/out/counts.txt", COUNTS, ["P1", "P2"].map(String::from)),
    ];
    for (first, second, text, ids) in cases {
        let sheet = format!("id\tlabel\n{}\tx\n{}\ty\n", ids[0], ids[1]);
        let folder = folder_of(&[(first, text), (second, text), ("who.txt", &sheet)]);
        let mut source = Source::new(folder.path());
        source.samples = Some(folder.path().join("who.txt"));
        let cohort = read(&source).into_cohort().unwrap();
        assert_eq!(cohort.dataset.sample_ids(), ids);
        assert_eq!(cohort.dataset.values().row(1)[..2], [5.0, 7.0]);
    }
}

#[test]
fn genes_may_come_in_any_order_and_other_files_are_named() {
    let shuffled = "TP53\t1\nEGFR\t2\nMYC\t3\n__no_feature\t3\n";
    let files = [("a.txt", COUNTS), ("b.txt", shuffled), ("README.txt", "Hello"), ("a.bam", "")];
    let contents = read(&Source::new(folder_of(&files).path()));
    assert_eq!(contents.dataset().values().as_slice(), [5.0, 7.0, 0.0, 3.0, 1.0, 2.0]);
    assert!(contents.notes().iter().any(|note| note.text().ends_with("`README.txt`")));
}

#[test]
fn files_that_do_not_belong_together_are_named() {
    let other_genes = COUNTS.replace("TP53", "KRAS");
    let cases = [
        ("b.txt", &*other_genes, "b.txt: its genes are not those of"),
        ("b.txt", &other_genes, "a.txt: it lacks 1 id (`TP53`) and adds 1 id (`KRAS`)"),
        ("b.txt", "", "b.txt: the file is empty. If it is no sample's file, move it"),
        ("b.txt", "gene\tP1\tP2\nMYC\t1\t2\nTP53\t3\t4\nEGFR\t5\t6\n", "b.txt: it holds 2 samples"),
        ("a.txt.gz", COUNTS, "would both be the sample `a`"),
    ];
    for (name, text, expected) in cases {
        let error = refusal(&Source::new(folder_of(&[("a.txt", COUNTS), (name, text)]).path()));
        assert!(error.contains(expected), "{error}");
    }
    let mixed = several(["salmon/S1", "kallisto/S2"].map(fixture).into_iter());
    assert!(refusal(&mixed).contains("quantify all samples with one program"));
    assert!(refusal(&Source::new(folder_of(&[]).path())).contains("no file of one sample"));
}

#[test]
fn folders_of_several_samples_are_cohorts() {
    let text = fs::read_to_string(fixture("htseq/S1.txt")).unwrap();
    let other = folder_of(&[("oslo/a.txt", &text), ("oslo/b.txt", &text)]);
    let contents = read(&several([fixture("star"), other.path().join("oslo")].into_iter()));
    assert_eq!(contents.cohorts(), ["star", "oslo"]);
    assert_eq!(contents.dataset().sample_ids().len(), 8);
}

#[test]
fn gencodes_long_names_meet_a_map_of_transcripts() {
    let quant = "Name\tLength\tEffectiveLength\tTPM\tNumReads\n\
        ENST01.1|ENSG01.1|MYC|\t9\t8\t1\t2.5\nENST02.1|ENSG01.1|MYC|\t9\t8\t1\t3\n";
    let folder =
        folder_of(&[("a/quant.sf", quant), ("map.csv", "tx,gene\nENST01,MYC\nENST02,MYC\n")]);
    let mut source = Source::new(folder.path());
    source.gene_map.push(folder.path().join("map.csv"));
    assert_eq!(read(&source).dataset().values().as_slice(), [5.5]);
}

#[test]
fn a_first_count_that_is_one_of_a_models_gene_ids_is_no_header() {
    let folder =
        folder_of(&[("a.txt", "1\t354\n354\t8\n7157\t2\n"), ("b.txt", "1\t46\n354\t9\n7157\t3\n")]);
    let mut source = Source::new(folder.path());
    source.known_genes = vec!["354".into(), "7157".into()];
    assert_eq!(read(&source).dataset().values().as_slice(), [354.0, 8.0, 2.0, 46.0, 9.0, 3.0]);
}

#[test]
fn headings_may_differ_in_letter_case() {
    let text = fs::read_to_string(fixture("kallisto/S1/abundance.tsv")).unwrap();
    let files = [("a/abundance.tsv", &*text), ("b/abundance.tsv", &text.to_uppercase())];
    let contents = read(&Source::new(folder_of(&files).path()));
    assert_eq!(contents.dataset().values().row(0), contents.dataset().values().row(1));
}

#[test]
fn small_cohorts_that_need_their_sheets_stay_cohorts() {
    let folder = folder_of(&[
        ("a.txt", "MYC\t1.5\t2.5\nTP53\t3.5\t4.5\nEGFR\t1.1\t2.2\n"),
        ("b.txt", "gene\tC\tD\nMYC\t1.5\t2.5\nTP53\t3.5\t4.5\nEGFR\t1.1\t2.2\n"),
        ("two.cls", "2 2 1\n# x y\n0 1\n"),
        ("b.csv", "sample,label\nC,x\nD,y\n"),
    ]);
    let mut source = several(["a.txt", "b.txt"].map(|it| folder.path().join(it)).into_iter());
    source.samples = Some(folder.path().join("two.cls"));
    source.further_samples.push(folder.path().join("b.csv"));
    assert_eq!(read(&source).cohorts(), ["a", "b"]);
}
