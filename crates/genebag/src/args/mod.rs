//! The command line. The doc comments here, and the libraries' tables of options, are the text of
//! `--help`.

mod adapt;
mod data;
mod decision;
mod method;
mod sections;
mod show;
mod table;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use genebag_pipeline::{Genes, Rule};
use genebag_study::{Shard, Study};

pub(crate) use adapt::Adapt;
pub(crate) use data::Data;
use decision::Deciding;
use method::{Learning, Selecting};
pub(crate) use show::Show;

/// Classifies tumours from gene expression, and says how far the result can be trusted.
#[derive(Debug, Parser)]
#[command(
    version,
    bin_name = "genebag",
    max_term_width = 100,
    mut_subcommands = sections::in_order,
    after_help = "\
A first run:
  genebag example demo
  genebag evaluate demo/expression.tsv --samples demo/samples.tsv --out results

With your own files, start with `genebag inspect MATRIX --samples SHEET`.
For research use; genebag is not a diagnostic device."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Seed of every random draw [default: 1, or a study file's own]
    #[arg(long, global = true, value_name = "N", help_heading = "Running", display_order = 100)]
    pub(crate) seed: Option<u64>,
    /// Number of threads; the results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", help_heading = "Running", display_order = 101,
          value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Show what was understood of a file, and a command that evaluates it
    Inspect(Inspect),
    /// Estimate how well the samples can be classified
    Evaluate(Evaluate),
    /// List the genes in the order in which a filter selects them
    Rank(Rank),
    /// Train on all samples and save the model
    Fit(Fit),
    /// Adapt a saved model to another laboratory's cohort, without its labels
    Adapt(Adapt),
    /// Print a saved model's genes and weights, and how to compute its scores
    Show(Show),
    /// Call new samples with a saved model
    Predict(Predict),
    /// Run a study file: several data sets and methods, whole or as one shard
    Run(Run),
    /// Join the shards of a study into the results of a single run
    Merge(Merge),
    /// Write a small simulated data set and a commented study file
    Example {
        /// Folder to write to
        dir: PathBuf,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, Args)]
pub(crate) struct Inspect {
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) data: Data,
}

#[derive(Debug, Args)]
#[command(after_help = "\
Scaling, gene selection and tuning are redone inside every training set, so test samples never
leak into them. The summary leads with the tuned result: the best point of the curve over gene
counts is picked after seeing the test results, and is too high.

Examples:
  genebag evaluate matrix.tsv --samples sheet.csv --out results
  genebag evaluate GDS507.soft.gz --label 'disease state' --group individual --out results
  genebag evaluate salmon/ --gene-map tx2gene.tsv --samples sheet.csv --out results
  genebag evaluate matrix.tsv --samples sheet.csv --permutations 1000 --out results")]
pub(crate) struct Evaluate {
    /// Folder for the tables and report.html. An interrupted run resumes in it
    #[arg(long, value_name = "DIR")]
    pub(crate) out: PathBuf,
    #[command(flatten)]
    pub(crate) data: Data,
    /// Gene counts, `all`, `tuned`, `blend` and `smallest`, as in 4,16,all [default: 2,4,...,1024,all,tuned]
    ///
    /// tuned     the count that does best in inner cross-validation
    /// blend     the mean of linear SVMs over the counts
    /// smallest  the fewest genes that do about as well as the best
    #[arg(long, value_name = "LIST", help_heading = "Method", verbatim_doc_comment,
          value_parser = gene_sets)]
    pub(crate) genes: Option<String>,
    #[command(flatten)]
    pub(crate) learning: Learning,
    /// How to split the samples [default: kfold:5x10]
    ///
    /// kfold:5x10       5 stratified folds, repeated 10 times
    /// holdout:0.5x100  100 trials that test half of each class
    /// loo              leave one sample, or group, out
    /// bootstrap:200    200 bootstrap samples, with the .632+ estimate
    /// column:NAME      one split, from a column of `train` and `test`
    /// by:NAME          leave out each site or batch in turn
    /// file:PATH        the splits of an earlier run's splits.tsv
    #[arg(long, value_name = "SCHEME", help_heading = "Validation", verbatim_doc_comment,
          value_parser = |text: &str| Study::check_scheme(text).map(|()| text.to_string()))]
    pub(crate) cv: Option<String>,
    /// Repeat everything N times with shuffled labels, for a p-value
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Validation")]
    pub(crate) permutations: usize,
    /// Also train on a quarter, a half and three quarters of the samples, to see if more would help
    #[arg(long, help_heading = "Validation")]
    pub(crate) learning_curve: bool,
    #[command(flatten)]
    pub(crate) deciding: Deciding,
}

#[derive(Debug, Args)]
#[command(after_help = "\
The ranking uses all samples. To learn how well the top genes classify, use `genebag evaluate`,
which ranks again in every training set.")]
pub(crate) struct Rank {
    #[command(flatten)]
    pub(crate) data: Data,
    /// How many genes to list, or `all`
    #[arg(long, value_name = "N", default_value = "all", help_heading = "Method")]
    pub(crate) genes: Genes,
    #[command(flatten)]
    pub(crate) selecting: Selecting,
}

#[derive(Debug, Args)]
#[command(after_help = "\
`fit` gives no estimate of accuracy; `genebag evaluate` with the same options does.

Example:
  genebag fit matrix.tsv --samples sheet.csv --out model.ron")]
pub(crate) struct Fit {
    /// File to save the model in
    #[arg(long, value_name = "MODEL.ron")]
    pub(crate) out: PathBuf,
    #[command(flatten)]
    pub(crate) data: Data,
    /// One gene count, `all`, `tuned`, `blend` or `smallest` [default: tuned]
    ///
    /// Counts before one of the last three are what it draws on, as in 4,16,64,blend.
    #[arg(long, value_name = "N", help_heading = "Method", value_parser = gene_sets)]
    pub(crate) genes: Option<String>,
    /// How the members combine: single, vote, avg, win or max [default: avg, or single without bags]
    #[arg(long, value_name = "NAME", help_heading = "Method")]
    pub(crate) rule: Option<Rule>,
    #[command(flatten)]
    pub(crate) learning: Learning,
}

#[derive(Debug, Args)]
#[command(after_help = "\
Prints each sample's call and score, the share of members that agree, and the probability of the
positive class or, beyond two classes, of each class. Genes are matched by id. Where labels are
given, it also reports how well it did.

Example:
  genebag predict model.ron new-cohort.tsv --out calls")]
pub(crate) struct Predict {
    /// A model from `genebag fit`
    #[arg(value_name = "MODEL.ron")]
    pub(crate) model: PathBuf,
    /// Also write predictions.tsv, report.html and, with labels, summary.tsv to this folder
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,
    /// Give genes that the matrix lacks their training means
    #[arg(long)]
    pub(crate) fill_missing: bool,
    #[command(flatten)]
    pub(crate) data: Data,
    #[command(flatten)]
    pub(crate) deciding: Deciding,
}

#[derive(Debug, Args)]
#[command(after_help = "\
`genebag example DIR` writes a commented study file, and every result folder holds its own as
study.ron.")]
pub(crate) struct Run {
    /// The study file. Paths in it are relative to it
    #[arg(value_name = "STUDY.ron")]
    pub(crate) study: PathBuf,
    /// Folder for the results. An interrupted run resumes in it
    #[arg(long, value_name = "DIR")]
    pub(crate) out: PathBuf,
    /// Do only share I of N, counting from 1, for `genebag merge` to join
    #[arg(long, value_name = "I/N")]
    pub(crate) shard: Option<Shard>,
}

#[derive(Debug, Args)]
pub(crate) struct Merge {
    /// The folders of all shards, in any order
    #[arg(value_name = "DIR", required = true)]
    pub(crate) shards: Vec<PathBuf>,
    /// Folder for the results
    #[arg(long, value_name = "DIR")]
    pub(crate) out: PathBuf,
}

fn gene_sets(text: &str) -> Result<String, genebag_pipeline::Error> {
    Genes::parse_list(text).map(|_| text.into())
}
