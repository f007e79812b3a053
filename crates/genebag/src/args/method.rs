use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use clap::builder::PossibleValuesParser;
use genebag_options::Opt;
use genebag_pipeline::{Method, MethodSettings};
use genebag_prep::Prep;

use super::table::{Given, Rows};
use crate::terminal;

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
    pub(crate) fn method(&self, genes: Option<String>) -> anyhow::Result<MethodSettings> {
        let mut settings = MethodSettings::default();
        settings.genes = genes;
        settings.set(self.filter.iter())?;
        Ok(settings)
    }
}

impl Learning {
    /// The settings of each method that was named.
    pub(crate) fn methods(&self, genes: Option<String>) -> anyhow::Result<Vec<MethodSettings>> {
        let mut shared = self.selecting.method(genes)?;
        if let Some(path) = &self.gene_list {
            shared.gene_list = genebag_io::read_list(path)?;
            ensure!(!shared.gene_list.is_empty(), "{}: the list has no genes", path.display());
        }
        terminal::notes(&shared.set(self.options.iter())?);
        let mut methods = Vec::new();
        for name in &self.method {
            shared.method.clone_from(name);
            methods.push(shared.clone());
        }
        Ok(methods)
    }
}
