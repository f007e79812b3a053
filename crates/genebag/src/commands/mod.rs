pub(crate) mod example;
pub(crate) mod fit;
pub(crate) mod inspect;
pub(crate) mod predict;
pub(crate) mod rank;
pub(crate) mod study;

use genebag_core::Note;
use genebag_io::Cohort;

use crate::args::Data;
use crate::terminal;

/// Reads labelled samples, and passes on what there is to say about them.
fn read_cohort(data: &Data) -> anyhow::Result<Cohort> {
    let source = data.profile()?.source()?;
    let mut cohort = terminal::while_spinning("reading", || source.read()?.into_cohort())?;
    terminal::notes(&std::mem::take(&mut cohort.notes));
    terminal::notes(&genebag_study::cohort_warnings(&cohort));
    if let [_, positive] = &cohort.class_names[..] {
        terminal::message(Note::info(format!("the positive class is {positive}")));
    }
    Ok(cohort)
}
