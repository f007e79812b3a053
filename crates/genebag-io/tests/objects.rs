//! An object in memory gives what its file would, however its values lie.

use genebag_io::{Container, Frame, Object, Orientation, Source, Values};

const SAMPLES: [&str; 3] = ["c", "a", "b"];
const GENES: [&str; 4] = ["ESR1", "AFFX-1", "MYC", "TP53"];

fn texts(cells: &[&str]) -> Vec<String> {
    cells.iter().map(|cell| cell.to_string()).collect()
}

/// Sample s has 10 s + g for gene g.
fn object(orientation: Orientation, is_by_column: bool) -> Object {
    let in_rows = orientation == Orientation::SamplesInRows;
    let (rows, columns) =
        if in_rows { (&SAMPLES[..], &GENES[..]) } else { (&GENES[..], &SAMPLES[..]) };
    let mut values = Values::zeros((rows.len(), columns.len()), is_by_column).unwrap();
    for sample in 0..SAMPLES.len() {
        for gene in 0..GENES.len() {
            let (line, place) =
                if in_rows != is_by_column { (sample, gene) } else { (gene, sample) };
            values.put(line, place, [(10 * sample + gene) as f64].into_iter());
        }
    }
    let named = |ids| Frame { ids: Some(texts(ids)), columns: Vec::new() };
    let usual = Orientation::SamplesInRows;
    Object {
        values,
        rows: named(rows),
        columns: named(columns),
        container: Container::Array,
        usual,
    }
}

#[test]
fn samples_and_genes_are_found_and_dropped_in_every_layout() {
    for orientation in [Orientation::SamplesInRows, Orientation::SamplesInColumns] {
        for is_by_column in [false, true] {
            let mut source = Source::default();
            source.matrix = source.held.add_matrix("data", object(orientation, is_by_column), None);
            let sites = vec![("site".into(), texts(&["Oslo", "Rome", "Rome"]))];
            let sheet = Frame { ids: Some(texts(&["a", "b", "c"])), columns: sites };
            source.samples = Some(source.held.add_table("samples", sheet));
            source.filters.push(("site".into(), "Rome".into()));
            source.exclude.push("AFFX-*".into());

            let contents = source.read().unwrap();
            assert_eq!(contents.orientation(), orientation);
            assert_eq!(contents.dataset().sample_ids(), ["c", "b"]);
            assert_eq!(contents.dataset().values().as_slice(), [0.0, 2.0, 3.0, 20.0, 22.0, 23.0]);
        }
    }
}
