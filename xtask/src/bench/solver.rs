//! The solver against LIBSVM, on the same Gram matrices and bags.

use std::io::{BufWriter, Write};
use std::ops::RangeInclusive;

use anyhow::ensure;
use genebag_bagging::Bootstrap;
use genebag_core::{GeneSubset, Matrix, Samples, Seed};
use genebag_cv::Scheme;
use genebag_io::Source;
use genebag_linalg::gram;
use genebag_pipeline::{DEFAULT_SEED, Genes};
use genebag_prep::Prep;
use genebag_select::Filter;
use genebag_svm::{Solutions, Solver};
use tempfile::NamedTempFile;

use super::programs::{self, Programs};
use super::ratio::Times;
use super::timing::{REPEATS, median, repeated};
use super::work::Work;

/// Each side may stop short of the optimum by its own tolerance: genebag's is 1e-6, LIBSVM's 1e-3.
const GAINS: RangeInclusive<f64> = -1e-6..=1e-3;

/// The single classifier and the bags, for one split and gene count.
struct Problem {
    gram: Matrix,
    positive: Vec<bool>,
    bounds: Matrix,
}

#[derive(serde::Deserialize)]
struct Peer {
    seconds: Vec<f64>,
    /// The least and the most by which genebag's dual objective exceeds the peer's, as a share.
    gains: [f64; 2],
}

pub(super) fn compare(programs: &Programs, work: &Work) -> anyhow::Result<Times> {
    let problems = problems(work)?;
    let solve = |Problem { gram, positive, bounds }: &Problem| {
        Solver::new().solve_many(gram, positive, bounds)
    };
    let (seconds, solutions) =
        repeated(|| Ok(problems.iter().map(solve).collect::<Result<Vec<_>, _>>()?))?;
    let unconverged: usize = solutions.iter().map(Solutions::unconverged).sum();
    ensure!(unconverged == 0, "{unconverged} fits did not converge");

    let file = write(&problems, &solutions)?;
    let mut script = programs.script("solver.py");
    let peer: Peer = programs::json(script.arg(file.path()).arg(REPEATS.to_string()))?;
    let [least, most] = peer.gains;
    println!(
        "  the peer ran every fit; genebag's dual objectives are {least:.1e} to {most:.1e} of theirs higher"
    );
    ensure!(
        GAINS.contains(&least) && GAINS.contains(&most),
        "genebag and LIBSVM disagree; the limits are {GAINS:?}"
    );

    let times = Times { genebag: seconds, peer: median(peer.seconds), peer_name: "LIBSVM" };
    times.print_per_fit(problems.iter().map(|problem| problem.bounds.rows()).sum());
    Ok(times)
}

fn problems(work: &Work) -> anyhow::Result<Vec<Problem>> {
    let mut source = Source::new(&work.matrix);
    source.samples = Some(work.samples.clone());
    let cohort = source.read()?.into_cohort()?;
    let (prep, seed) = (work.prep.parse::<Prep>()?, Seed::new(DEFAULT_SEED));
    let splits = work.cv.parse::<Scheme>()?.splits(&cohort.labels, seed)?;

    let mut problems = Vec::new();
    for (number, split) in splits.iter().enumerate() {
        let train = cohort.dataset.values().pick_samples(split.train())?;
        let labels = cohort.labels.pick(split.train())?;
        let (_, train) = prep.fit(&train)?;
        let ranking = Filter::GOLUB.rank(&train, &labels, train.gene_count())?;

        let bag_seed = seed.child("split", number).child("bags", 0);
        let bags = Bootstrap::new(work.bags).draw(&labels, bag_seed)?;
        let mut bounds = vec![1.0; labels.len()];
        bounds.extend(bags.iter().flatten().map(|&count| f64::from(count)));
        let bounds = Matrix::new(1 + work.bags, labels.len(), bounds)?;

        for genes in Genes::parse_list(work.genes)? {
            let gram = match genes {
                Genes::Count(count) => gram(&GeneSubset::new(&train, &ranking.genes()[..count])?),
                _ => gram(&train),
            };
            problems.push(Problem { gram, positive: labels.is_class(1), bounds: bounds.clone() });
        }
    }
    Ok(problems)
}

/// In the layout that solver.py describes.
fn write(problems: &[Problem], solutions: &[Solutions]) -> anyhow::Result<NamedTempFile> {
    let mut file = BufWriter::new(NamedTempFile::new_in(programs::folder())?);
    for (Problem { gram, positive, bounds }, solutions) in problems.iter().zip(solutions) {
        let shape = [bounds.rows() as f64, bounds.columns() as f64];
        let labels: Vec<f64> = positive.iter().map(|&positive| positive.into()).collect();
        let matrices = [gram, bounds, solutions.coefficients()].map(Matrix::as_slice);
        for value in shape.iter().chain(&labels).chain(matrices.into_iter().flatten()) {
            file.write_all(&value.to_le_bytes())?;
        }
    }
    Ok(file.into_inner()?)
}
