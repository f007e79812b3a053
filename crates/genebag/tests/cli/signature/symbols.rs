//! Genes that have a symbol beside their id.

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Sandbox, Table};

const QUICK: &str = "--genes 10 --bags 0";

/// g0 and g1 are two probes of one gene, g2 has no symbol, and that of g3 looks like a formula.
fn symbol(gene: usize) -> String {
    match gene {
        0 | 1 => "ESR1".into(),
        2 => "---".into(),
        3 => "=SUM(A1)".into(),
        _ => format!("SYM{gene}"),
    }
}

fn in_table(id: &str) -> String {
    match symbol(id[1..].parse().unwrap()).as_str() {
        "---" => "NA".into(),
        formula if formula.starts_with('=') => format!("'{formula}"),
        plain => plain.into(),
    }
}

/// The matrix with a second column.
fn annotated(cohort: &Cohort, heading: &str, cell: impl Fn(usize) -> String) -> String {
    let matrix = cohort.matrix().replacen("gene", "probe", 1);
    let cells = [heading.to_owned()].into_iter().chain((0..).map(cell));
    let line = |(line, cell): (&str, String)| line.replacen('\t', &format!("\t{cell}\t"), 1) + "\n";
    matrix.lines().zip(cells).map(line).collect()
}

fn with_symbols() -> Sandbox {
    let cohort = Cohort::noise(&[20, 20], 60, 1).with_signal(3.0);
    let sandbox = cohort.save();
    sandbox.write("named.tsv", annotated(&cohort, "Gene Symbol", symbol));
    sandbox
}

/// Expects the table of a matrix without symbols, and then the symbols.
#[track_caller]
fn assert_only_adds_symbols(mut named: Table, plain: &Table) {
    assert_eq!(
        named.texts("symbol"),
        Vec::from_iter(plain.texts("gene").into_iter().map(in_table))
    );
    named.header.pop();
    named.rows.iter_mut().for_each(|row| drop(row.pop()));
    assert_eq!(&named, plain);
}

#[test]
fn tables_get_a_last_column_and_the_heat_map_its_names() {
    let sandbox = with_symbols();
    sandbox.write("named/matrix.tsv", sandbox.read("named.tsv"));
    let mut ranks = Vec::new();
    for (matrix, out) in [("named/matrix.tsv", "one"), ("matrix.tsv", "other")] {
        let data = format!("{matrix} --samples sheet.tsv");
        sandbox.run(&format!("evaluate {data} {QUICK} --cv kfold:3x1 --out {out}"));
        ranks.push(sandbox.run(&format!("rank {data}")).table());
    }
    assert_only_adds_symbols(sandbox.table("one/genes.tsv"), &sandbox.table("other/genes.tsv"));
    assert_only_adds_symbols(ranks.remove(0), &ranks[0]);
    assert_eq!(sandbox.read("one/predictions.tsv"), sandbox.read("other/predictions.tsv"));
    for name in [">ESR1 (g0)<", ">ESR1 (g1)<", ">g2<", ">SYM7<"] {
        assert!(sandbox.read("one/genes.svg").contains(name), "{name}");
        assert!(sandbox.read("one/report.html").contains(name), "{name}");
    }
}

#[test]
fn a_model_keeps_its_symbols_and_stays_in_format_1() {
    let sandbox = with_symbols();
    sandbox.run(&format!("fit named.tsv --samples sheet.tsv {QUICK} --out named.ron"));
    sandbox.run(&format!("fit {DATA} {QUICK} --out plain.ron"));
    let (named, plain) = (sandbox.read("named.ron"), sandbox.read("plain.ron"));
    let added = named.strip_prefix(&plain).unwrap();
    assert!(plain.contains("version: 1") && added.starts_with("// ") && added.lines().count() == 1);

    let shown = |model: &str| sandbox.run(&format!("show {model}")).table();
    assert_only_adds_symbols(shown("named.ron"), &shown("plain.ron"));
    sandbox.write("windows.ron", named.replace('\n', "\r\n"));
    assert_eq!(shown("windows.ron"), shown("named.ron"));
    sandbox.write("cut.ron", &named[..named.len() - 9]);
    assert_eq!(shown("cut.ron"), shown("plain.ron"));
    sandbox.run("adapt named.ron matrix.tsv --out adapted.ron");
    assert!(shown("adapted.ron").texts("symbol").contains(&"ESR1"));
}

#[test]
fn only_a_column_of_short_distinct_words_holds_symbols() {
    let (cohort, sandbox) = (Cohort::easy(), Cohort::easy().save());
    let has_symbols = |heading: &str, cell: fn(usize) -> String| {
        sandbox.write("named.tsv", annotated(&cohort, heading, cell));
        sandbox.run("rank named.tsv --samples sheet.tsv").table().header.contains(&"symbol".into())
    };
    for heading in ["hgnc_symbol", "gene_name", "IDENTIFIER", "Description"] {
        assert!(has_symbols(heading, |gene| format!("SYM{}", gene / 2)), "{heading}");
    }
    assert!(!has_symbols("Description", |gene| format!("protein number {gene}")));
    assert!(!has_symbols("Description", |_| "expressed".into()));
    assert!(!has_symbols("chromosome", |gene| format!("chr{}", gene / 3)));
}

#[test]
fn a_gene_map_gives_symbols_and_show_says_how_the_genes_were_named() {
    let sandbox = Cohort::easy().save();
    let rows: String = (0..60).map(|gene| format!("g{gene},{},SYM{gene}\n", 100 + gene)).collect();
    sandbox.write("map.csv", format!("probe,entrez,symbol\n{rows}"));
    sandbox.run(&format!("fit {DATA} --gene-map map.csv {QUICK} --out model.ron"));
    let shown = sandbox.run("show model.ron");
    shown.assert_says("The genes were named by", &["entrez", "map.csv"]);
    let symbols = shown.table().numbers("gene").into_iter().map(|id| format!("SYM{}", id - 100.0));
    assert_eq!(shown.table().texts("symbol"), Vec::from_iter(symbols));

    let by_symbol = sandbox.run(&format!("rank {DATA} --gene-map map.csv --gene-id symbol"));
    assert_eq!(by_symbol.table().header, ["rank", "gene", "score", "occurrence"]);
}
