//! Tables that start with a gene, as those of htseq-count and STAR do.

use genebag_core::{Note, counted};

use super::one_sample::{self, Measures};
use super::survey::Survey;
use crate::error::Fault;
use crate::file_name::STAR_FILE;
use crate::format::layout::{Layout, Role};
use crate::hints::Hints;
use crate::orientation::Orientation;
use crate::text::number::Kind;

/// The layout, if the table is one sample's or a CLS file has a label for each of its columns.
pub(super) fn layout(
    survey: &Survey<'_>,
    hints: &Hints<'_>,
    notes: &mut Vec<Note>,
) -> Result<Layout, Fault> {
    let mut layout = survey.layout(Orientation::SamplesInColumns, roles(survey));
    let values: Vec<usize> =
        (0..layout.roles.len()).filter(|&column| layout.roles[column].is_value()).collect();
    let has_ids = survey.id_candidates().next() == Some(survey.first);
    if !has_ids || hints.orientation == Some(Orientation::SamplesInRows) {
        return Err(no_header(survey.line));
    }
    // Messages show these in place of the first row's cells.
    layout.names.fill("gene name".into());

    if let [column] = values[..] {
        let source = format!("column {}, which has no header", column + 1);
        one_sample::name_by_file(&mut layout, &source, hints, notes);
    } else if is_from_star(&survey.names, hints) {
        // The names are those that the GDC gives the same columns.
        let names = ["unstranded", "stranded_first", "stranded_second"].map(String::from);
        let measures = Measures { program: Some("STAR"), columns: (1..).zip(names).collect() };
        measures.pick(&mut layout, hints, notes)?;
    } else if hints.sample_count == Some(values.len()) {
        for (&column, number) in values.iter().zip(1_usize..) {
            layout.names[column] = number.to_string();
        }
        let samples = counted(values.len(), "sample");
        let text = format!("the table has no header, so its {samples} are numbered from 1");
        notes.push(Note::info(text).with_kind("numbered-samples"));
    } else {
        return Err(no_header(survey.line));
    }
    Ok(layout)
}

fn no_header(line: u64) -> Fault {
    let problem = "this row holds values where the header should be; add a first row that names \
                   the columns or, if these numbers are ids, head the column of row names `id`";
    Fault::at(line, problem)
}

/// Further columns of text are what htseq-count adds with `--additional-attr`.
fn roles(survey: &Survey<'_>) -> Vec<Role> {
    let role = |column: usize| {
        let counts = survey.cell_counts[column];
        if column < survey.first {
            Role::Skip
        } else if column == survey.first {
            Role::GeneId
        } else if counts.is_text() && Kind::of(&survey.names[column]) != Kind::Number {
            Role::Text
        } else {
            Role::Value
        }
    };
    (0..survey.names.len()).map(role).collect()
}

/// STAR counts by each of three rules for strands, under all of which the same reads are unmapped.
fn is_from_star(first_row: &[String], hints: &Hints<'_>) -> bool {
    let [id, unstranded, forward, reverse] = first_row else { return false };
    let file = hints.path.file_name().unwrap_or_default().to_string_lossy();
    (id == "N_unmapped" && unstranded == forward && forward == reverse) || file.contains(STAR_FILE)
}
