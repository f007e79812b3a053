//! Any matrix, written in any text format, reads back bit for bit.

use genebag_io::Format;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::scratch::*;

fn joined(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// `rows` are the samples, `GSM0` and on; the genes are `g0` and on.
fn written(rows: &[Vec<f64>]) -> Vec<(Format, String)> {
    let (n, p) = (rows.len(), rows[0].len());
    let cell = |s: usize, g: usize| {
        if rows[s][g].is_nan() { "?".into() } else { format!("{:?}", rows[s][g]) }
    };
    let samples = |after: &str| joined(n, |s| format!("\tGSM{s}{after}"));
    let genes = |before: &str, between: &str, after: &str| {
        joined(p, |g| {
            format!("{before}g{g}{between}{}\n", joined(n, |s| format!("\t{}{after}", cell(s, g))))
        })
    };
    let by_sample =
        joined(n, |s| format!("GSM{s}{}\n", joined(p, |g| format!("\t{}", cell(s, g)))));
    let pairs = |s: usize, form: fn(usize, String) -> String| {
        joined(p, |g| {
            if rows[s][g].to_bits() == 0 && g + 1 < p {
                String::new()
            } else {
                form(g + 1, cell(s, g))
            }
        })
    };
    let (head, names) = (samples(""), joined(p, |g| format!("\tg{g}")));
    let (plain, described) = (genes("", "", ""), genes("", "\tna", ""));
    let attributes = joined(p, |g| format!("@attribute g{g} numeric\n"));
    let arff = format!("@relation r\n@attribute id string\n{attributes}@data\n");
    let sparse =
        joined(n, |s| format!("{{0 GSM{s}{}}}\n", pairs(s, |g, value| format!(", {g} {value}"))));
    vec![
        (Format::Delimited, format!("gene{head}\n{plain}")),
        (Format::Delimited, format!("gene{head}\n{plain}").replace('\t', " ")),
        (Format::Delimited, format!("gene{head}\n{plain}").replace('\t', ";").replace('.', ",")),
        (Format::Delimited, format!("sample{names}\n{by_sample}").replace('\t', ",")),
        (Format::Gct, format!("#1.2\n{p}\t{n}\nName\tDescription{head}\n{described}")),
        (Format::Gct, format!("#1.3\n{p}\t{n}\t0\t1\nid{head}\nsite{head}\n{plain}")),
        (
            Format::Res,
            format!("Description\tAccession{}\n\n{p}\n{}", samples("\t"), genes("na\t", "", "\tP")),
        ),
        (
            Format::SeriesMatrix,
            format!("!series_matrix_table_begin\nID_REF{head}\n{plain}!series_matrix_table_end\n"),
        ),
        (
            Format::Soft,
            format!(
                "^DATASET = GDS1\n!dataset_table_begin\nID_REF\tIDENTIFIER{head}\n{described}!dataset_table_end\n"
            ),
        ),
        (Format::Orange, format!("id{names}\nstring{}\nmeta\n{by_sample}", "\tc".repeat(p))),
        (Format::Arff, format!("{arff}{}", by_sample.replace('\t', ","))),
        (Format::Arff, format!("{arff}{sparse}")),
        (
            Format::Libsvm,
            joined(n, |s| format!("1{}\n", pairs(s, |g, value| format!(" {g}:{value}")))),
        ),
    ]
}

fn check(rows: &[Vec<f64>]) {
    for (format, text) in written(rows) {
        let start = &text[..text.len().min(500)];
        let contents =
            Files::new(&text).source.read().unwrap_or_else(|error| panic!("{error}\n{start}"));
        assert_eq!(contents.format(), format, "{start}");
        assert!(values(&contents) == format!("{rows:?}"), "{start}");
        if format != Format::Libsvm {
            let dataset = contents.dataset();
            assert_eq!(dataset.sample_ids().concat(), joined(rows.len(), |s| format!("GSM{s}")));
            assert_eq!(dataset.gene_ids().concat(), joined(rows[0].len(), |g| format!("g{g}")));
        }
    }
}

fn value() -> impl Strategy<Value = f64> {
    prop_oneof![
        4 => (-99_999_999..99_999_999, 0..8).prop_map(|(digits, places)| f64::from(digits) / 10_f64.powi(places)),
        2 => prop::num::f64::NORMAL | prop::num::f64::SUBNORMAL | prop::num::f64::ZERO,
        1 => Just(0.0),
        1 => Just(f64::NAN),
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn small_matrices_read_back(rows in (1..9_usize).prop_flat_map(|genes| vec(vec(value(), genes), 1..9))) {
        check(&rows);
    }
}

#[test]
fn a_matrix_of_many_blocks_reads_back_on_any_number_of_threads() {
    let value = |sample: i32, gene: i32| {
        f64::from((sample * 7919 + gene * 104_729) % 200_003 - 99_999) / 1e4
    };
    let rows: Vec<Vec<f64>> = (0..131).map(|s| (0..700).map(|g| value(s, g)).collect()).collect();
    for threads in [1, 3] {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| check(&rows));
    }
}
