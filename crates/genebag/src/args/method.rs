use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use clap::builder::PossibleValuesParser;
use genebag_core::Note;
use genebag_pipeline::{Method, MethodSettings};
use genebag_prep::Prep;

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
    /// quantile, rank  give every sample the same distribution
    /// sample-z        standardise each sample
    /// gene-z          standardise each gene
    #[arg(long, value_name = "STEPS", default_value = "auto", verbatim_doc_comment, value_parser = steps)]
    pub(crate) prep: String,
    /// How genes are ranked [default: golub, or bw for more than two classes]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = PossibleValuesParser::new(Method::filter_names()))]
    pub(crate) filter: Option<String>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Method")]
pub(crate) struct Learning {
    #[command(flatten)]
    pub(crate) selecting: Selecting,
    /// Use only the genes in this file, one id on each line
    #[arg(long, value_name = "FILE")]
    gene_list: Option<PathBuf>,
    /// Classifiers, with commas; several are compared on the same splits
    #[arg(long, value_name = "LIST", default_value = "svm", value_delimiter = ',', ignore_case = true,
          value_parser = PossibleValuesParser::new(Method::names()))]
    method: Vec<String>,
    /// Components that a reduction keeps [default: the method's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    components: Option<u32>,
    /// Bootstrap members of the ensemble; 0 fits the single classifier only
    #[arg(long, value_name = "N", default_value_t = MethodSettings::default().bags)]
    bags: usize,
    /// The SVM's kernel
    #[arg(long, value_name = "NAME", default_value = "linear", ignore_case = true, value_parser = ["linear", "poly", "rbf"])]
    kernel: String,
    /// The SVM's cost of an error, or `tuned` to choose from 0.001 to 100
    #[arg(long, value_name = "NUMBER", default_value = "1", allow_negative_numbers = true, value_parser = cost)]
    c: Cost,
    /// Gamma of the poly and rbf kernels [default: 1 / number of features]
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true, value_parser = positive)]
    gamma: Option<f64>,
    /// Degree of the poly kernel [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    degree: Option<u32>,
    /// Constant of the poly kernel [default: 0]
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true)]
    coef0: Option<f64>,
    /// `tuned` moves the threshold to the best balanced accuracy; the surest help for a rare class
    #[arg(long, value_name = "HOW", default_value = "zero", ignore_case = true, value_parser = ["zero", "tuned"], help_heading = "Rare classes")]
    threshold: String,
    /// Weigh each class the same, whatever its size
    #[arg(long, help_heading = "Rare classes")]
    class_weights: bool,
    /// Draw each bag equally from the classes
    #[arg(long, help_heading = "Rare classes")]
    balanced_bootstrap: bool,
}

#[derive(Clone, Copy, Debug)]
enum Cost {
    Fixed(f64),
    Tuned,
}

fn steps(text: &str) -> Result<String, genebag_prep::Error> {
    if !text.trim().eq_ignore_ascii_case("auto") {
        text.parse::<Prep>()?;
    }
    Ok(text.into())
}

fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| *number > 0.0 && number.is_finite())
        .ok_or("give a positive number")
}

fn cost(text: &str) -> Result<Cost, &'static str> {
    match text.eq_ignore_ascii_case("tuned") {
        true => Ok(Cost::Tuned),
        false => positive(text).map(Cost::Fixed).map_err(|_| "give a positive number or `tuned`"),
    }
}

impl Learning {
    /// The settings of each method that was named.
    pub(crate) fn methods(&self, genes: Option<String>) -> anyhow::Result<Vec<MethodSettings>> {
        let mut shared = MethodSettings::default();
        shared.genes = genes;
        shared.filter = self.selecting.filter.clone();
        if let Some(path) = &self.gene_list {
            shared.gene_list = genebag_io::read_list(path)?;
            ensure!(!shared.gene_list.is_empty(), "{}: the list has no genes", path.display());
        }
        shared.components = self.components.map(|count| count as usize);
        shared.bags = self.bags;
        shared.kernel = self.kernel.to_lowercase();
        match self.c {
            Cost::Fixed(cost) => shared.c = cost,
            Cost::Tuned => shared.tune_c = true,
        }
        shared.gamma = self.gamma;
        shared.degree = self.degree.unwrap_or(shared.degree);
        shared.coef0 = self.coef0.unwrap_or(shared.coef0);
        shared.tune_threshold = self.threshold.eq_ignore_ascii_case("tuned");
        shared.class_weights = self.class_weights;
        shared.balanced_bootstrap = self.balanced_bootstrap;
        let polynomial_only = self.degree.is_some() || self.coef0.is_some();
        if (polynomial_only && shared.kernel != "poly")
            || (self.gamma.is_some() && shared.kernel == "linear")
        {
            let kernel = &shared.kernel;
            terminal::message(Note::warning(format!(
                "the {kernel} kernel does not use every kernel option given; choose one with --kernel"
            )));
        }
        let named = |name: &String| {
            let mut settings = shared.clone();
            settings.method.clone_from(name);
            settings
        };
        Ok(self.method.iter().map(named).collect())
    }
}
