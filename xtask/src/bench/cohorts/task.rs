//! The cohorts that share a question, and how the command would read each.

use std::path::{Path, PathBuf};

use genebag_study::ProfileSettings;

pub(super) struct Task {
    pub(super) name: &'static str,
    pub(super) cohorts: &'static [&'static str],
    label: &'static str,
    /// The column of each cohort's table of probes that names the genes, if the rows are probes.
    gene_id: Option<&'static str>,
}

/// Bladder's GSE5287 has one class only, and so no balanced accuracy.
pub(super) const TASKS: [Task; 2] = [
    Task {
        name: "bladder",
        cohorts: &["GPL8300", "GPL91", "GSE1827", "GSE37317", "GSE89"],
        label: "summarystage",
        gene_id: None,
    },
    Task {
        name: "breast",
        cohorts: &["expos", "nkis", "vdxs"],
        label: "er",
        gene_id: Some("NCBI.gene.symbol"),
    },
];

impl Task {
    pub(super) fn pair_count(&self) -> usize {
        self.cohorts.len() * (self.cohorts.len() - 1)
    }

    /// One cohort, or several that are joined.
    pub(super) fn profile(
        &self,
        folder: &Path,
        cohorts: &[&str],
    ) -> anyhow::Result<ProfileSettings> {
        let mut matrices = cohorts.iter().map(|cohort| self.file(folder, cohort, "tsv.gz"));
        let mut profile = ProfileSettings::new(matrices.next().unwrap_or_default());
        profile.further_matrices.extend(matrices);
        profile.label = Some(self.label.into());
        profile.set(self.gene_id.map(|column| ("gene_id", column)))?;
        for cohort in cohorts {
            profile.set([("samples", self.file(folder, cohort, "samples.tsv"))])?;
            if self.gene_id.is_some() {
                profile.set([("gene_map", self.file(folder, cohort, "probes.tsv"))])?;
            }
        }
        Ok(profile)
    }

    /// The file that lists a cohort's genes, for `--only-genes`.
    pub(super) fn genes_of(&self, folder: &Path, cohort: &str) -> PathBuf {
        self.file(folder, cohort, if self.gene_id.is_some() { "probes.tsv" } else { "tsv.gz" })
    }

    fn file(&self, folder: &Path, cohort: &str, ending: &str) -> PathBuf {
        folder.join(format!("{}-{cohort}.{ending}", self.name))
    }
}
