//! Runs one study file, and writes its tables, figures and report.

use std::path::{Path, PathBuf};

use genebag_io::write_whole;
use genebag_report::Section;
use genebag_study::{Control, Evaluation, Output, Plan, Study};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::root;
use crate::table::Table;

/// A study file in xtask/studies, and how its results answer a paper.
#[derive(Clone, Copy)]
pub(super) struct Experiment {
    pub(super) name: &'static str,
    pub(super) judge: fn(&Evaluation) -> anyhow::Result<Findings>,
}

pub(super) struct Findings {
    pub(super) figure: Option<Figure>,
    pub(super) tables: Vec<Table>,
}

pub(super) struct Figure {
    pub(super) title: &'static str,
    pub(super) text: &'static str,
    pub(super) svg: String,
}

impl Experiment {
    pub(super) fn study(&self) -> anyhow::Result<Study> {
        Ok(Study::read(&root().join("xtask/studies").join(self.name).with_extension("ron"))?)
    }

    /// Reads the study and its data, which are in `data` if they are not bundled.
    pub(super) fn plan(&self, data: Option<&Path>) -> anyhow::Result<Plan> {
        let mut study = self.study()?;
        if let Some(data) = data {
            study.map_paths(|path| data.join(path.file_name().unwrap_or_default()));
        }
        Ok(Plan::new(&study)?)
    }

    pub(super) fn dir(&self) -> PathBuf {
        root().join("target/reproduce").join(self.name)
    }

    pub(super) fn run(&self, plan: &Plan) -> anyhow::Result<Findings> {
        let dir = self.dir();
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} splits, {eta} left")?;
        let bar = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
        let show = |done: usize, total: usize| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        };
        let evaluation = plan.evaluate(&Control::default().with_progress(&show))?;
        let mut output = Output::open(&dir, &[])?;
        evaluation.write(&mut output)?;
        output.finish()?;

        let findings = (self.judge)(&evaluation)?;
        let mut sections = Vec::new();
        if let Some(figure) = &findings.figure {
            write_whole(&dir.join("paper-figure.svg"), figure.svg.as_bytes())?;
            let mut section = Section::new(figure.title, figure.text);
            section.figure = Some(figure.svg.clone());
            sections.push(section);
        }
        sections.extend(findings.tables.iter().map(Table::section));
        for file in genebag_report::study_files_with(evaluation.results(), &sections)? {
            write_whole(&dir.join(file.name), file.text.as_bytes())?;
        }
        Ok(findings)
    }
}
