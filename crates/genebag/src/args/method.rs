use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use clap::builder::PossibleValuesParser;
use genebag_options::Opt;
use genebag_pipeline::{Method, MethodSettings};
use genebag_prep::Prep;

use super::table::{Given, Rows};
use crate::job::Job;

#[derive(Debug, Args)]
#[command(next_help_heading = "Method")]
pub(crate) struct Selecting {
    /// Preprocessing steps in order, with commas; or `none`; `auto` says what it chose
    ///
    /// clip=LOW:HIGH   limit values to a range
    /// floor           raise low values, so that a log is safe
    /// vary=FOLD:SPAN  keep genes with max/min > FOLD and max - min > SPAN
    /// log2, log10     logarithms
    /// log-cpm         log2(counts per million + 1), for RNA-seq counts
    /// negate          reverse the sign, so that qPCR cycles read as abundance
    /// reference=A:B   subtract each sample's mean of these genes, on the log scale
    /// quantile, rank  give every sample the same distribution
    /// sample-z        standardise each sample
    /// gene-z          standardise each gene
    #[arg(long, value_name = "STEPS", default_value = "auto", verbatim_doc_comment, value_parser = steps)]
    pub(crate) prep: String,
    #[command(flatten)]
    filter: Given<FilterRow>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Method")]
pub(crate) struct Learning {
    #[command(flatten)]
    pub(crate) selecting: Selecting,
    /// Use only the genes in this file, one id on each line
    #[arg(long, value_name = "FILE")]
    pub(crate) gene_list: Option<PathBuf>,
    /// Classifiers, with commas; several are compared on the same splits
    #[arg(long, value_name = "LIST", default_value = "svm", value_delimiter = ',', ignore_case = true,
          value_parser = PossibleValuesParser::new(Method::names()))]
    method: Vec<String>,
    #[command(flatten)]
    options: Given<OtherRows>,
    /// Calibrate probabilities at a fixed gene count too, which takes longer; `fit` always does
    ///
    /// It changes no call and no score. `--genes tuned`, `blend` and `smallest` have probabilities
    /// without it. Beyond two classes, it also lists each class's probability in predictions.tsv.
    #[arg(long)]
    pub(crate) probabilities: bool,
}

/// `rank` takes this option too.
#[derive(Debug)]
struct FilterRow;

impl Rows for FilterRow {
    type Settings = MethodSettings;

    fn rows() -> Vec<&'static Opt<MethodSettings>> {
        MethodSettings::options().into_iter().filter(|row| row.name == "filter").collect()
    }
}

#[derive(Debug)]
struct OtherRows;

impl Rows for OtherRows {
    type Settings = MethodSettings;

    fn rows() -> Vec<&'static Opt<MethodSettings>> {
        MethodSettings::options().into_iter().filter(|row| row.name != "filter").collect()
    }
}

fn steps(text: &str) -> Result<String, genebag_prep::Error> {
    if !text.trim().eq_ignore_ascii_case("auto") {
        text.parse::<Prep>()?;
    }
    Ok(text.into())
}

impl Selecting {
    pub(crate) fn filter(&self) -> anyhow::Result<Option<String>> {
        let mut settings = MethodSettings::default();
        settings.set(self.filter.iter())?;
        Ok(settings.filter)
    }
}

impl Learning {
    /// The settings of each method that was named.
    pub(crate) fn methods(
        &self,
        genes: Option<String>,
        job: &Job<'_>,
    ) -> anyhow::Result<Vec<MethodSettings>> {
        let mut gene_list = Vec::new();
        if let Some(path) = &self.gene_list {
            gene_list = job.held.read_list(path)?;
            ensure!(!gene_list.is_empty(), "{}: the list has no genes", path.display());
        }
        let (mut methods, mut notes) = (Vec::new(), Vec::new());
        for name in &self.method {
            let mut settings = MethodSettings::of(name);
            (settings.genes, settings.gene_list) = (genes.clone(), gene_list.clone());
            // The methods share the options, and so the notes on them.
            notes = settings.set(self.selecting.filter.iter().chain(self.options.iter()))?;
            methods.push(settings);
        }
        job.notes(&notes);
        Ok(methods)
    }
}
