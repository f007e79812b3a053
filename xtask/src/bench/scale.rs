//! How the whole process grows, at ten times the usual size in each direction.

use super::heading::announce;
use super::programs::Programs;
use super::work::{Usage, Work};

const COLON: Shape = Shape { samples: 62, genes: 2000 };

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(super) enum Direction {
    /// 1,000 and 10,000 samples by 20,000 genes
    Samples,
    /// 200 samples by 85,000 and 850,000 genes
    Genes,
    /// 1,000 and 10,000 bags, on 1,000 samples by 20,000 genes
    Bags,
    /// 100 and 1,000 permutations of the default analysis of Colon, with its nested tuning
    Permutations,
    /// 1,000 and 10,000 samples by 20,000 genes in one split, which the cores must share
    OneSplit,
    /// 200 samples by 85,000 and 850,000 genes in one split
    OneWideSplit,
    /// The elastic net with its tuning, on 180 and 1,800 samples by 12,500 genes
    EnetSamples,
    /// The elastic net with its tuning, on 180 samples by 12,500 and 125,000 genes
    EnetGenes,
    /// Shrunken centroids with their tuning, on 180 and 1,800 samples by 12,500 genes
    PamSamples,
    /// Shrunken centroids with their tuning, on 180 samples by 12,500 and 125,000 genes
    PamGenes,
    /// Top-scoring pairs with their tuning, on 180 and 1,800 samples by 12,500 genes
    TspSamples,
    /// Top-scoring pairs with their tuning, on 180 samples by 12,500 and 125,000 genes
    TspGenes,
}

#[derive(Clone, Copy)]
struct Shape {
    samples: usize,
    genes: usize,
}

pub(super) fn run(programs: &Programs, directions: &[Direction]) -> anyhow::Result<()> {
    let threads = std::thread::available_parallelism()?.get();
    println!(
        "\nThe bound on memory is 2.5 times the matrix, plus a Gram matrix for each of {threads} \
         threads.\nIt leaves out what the program needs for any data, which is more than Colon's bound."
    );
    for direction in directions {
        announce(direction);
        let measure = |factor| -> anyhow::Result<Usage> {
            let (work, shape) = direction.work(factor)?;
            work.print_command(threads);
            let usage = work.run(programs, threads)?;
            println!("    {usage}; the bound is {:.0} MB", shape.bound_in_megabytes(threads));
            Ok(usage)
        };
        let (usual, tenfold) = (measure(1)?, measure(10)?);
        println!(
            "  ten times the size takes {:.1} times the time and {:.1} times the memory",
            tenfold.seconds / usual.seconds,
            tenfold.peak_megabytes / usual.peak_megabytes
        );
    }
    Ok(())
}

impl Direction {
    fn work(self, factor: usize) -> anyhow::Result<(Work, Shape)> {
        let shape = match self {
            Self::Samples | Self::OneSplit => Shape { samples: 1000 * factor, genes: 20_000 },
            Self::Genes | Self::OneWideSplit => Shape { samples: 200, genes: 85_000 * factor },
            Self::Bags => Shape { samples: 1000, genes: 20_000 },
            Self::Permutations => COLON,
            Self::EnetSamples | Self::PamSamples | Self::TspSamples => {
                Shape { samples: 180 * factor, genes: 12_500 }
            }
            Self::EnetGenes | Self::PamGenes | Self::TspGenes => {
                Shape { samples: 180, genes: 12_500 * factor }
            }
        };
        let simulated = || Work::simulated(shape.samples, shape.genes);
        let work = match self {
            Self::Samples => simulated()?,
            Self::Genes => Work { genes: "16,1024,all", ..simulated()? },
            Self::Bags => Work { bags: 1000 * factor, ..simulated()? },
            Self::Permutations => Work {
                cv: "kfold:5x10",
                genes: "2,4,8,16,32,64,128,256,512,1024,all,tuned",
                permutations: 100 * factor,
                ..Work::bundled("colon", "auto")
            },
            Self::EnetSamples | Self::EnetGenes => simulated()?.with_path("enet"),
            Self::PamSamples | Self::PamGenes => simulated()?.with_path("pam"),
            Self::TspSamples | Self::TspGenes => simulated()?.with_path("tsp"),
            Self::OneSplit => Work { cv: "holdout:0.2x1", ..simulated()? },
            Self::OneWideSplit => {
                Work { cv: "holdout:0.2x1", genes: "16,1024,all", ..simulated()? }
            }
        };
        Ok((work, shape))
    }
}

impl Shape {
    fn bound_in_megabytes(self, threads: usize) -> f64 {
        let matrix = (self.samples * self.genes) as f64;
        let grams = (threads * self.samples * self.samples) as f64;
        (2.5 * matrix + grams) * size_of::<f64>() as f64 / 1e6
    }
}
