use genebag_core::{Matrix, Samples};
use genebag_lda::Lda;

use super::{Classifier, Members, Task};
use crate::Error;
use crate::space::Space;

pub(super) const LDA: Classifier = Classifier {
    name: "lda",
    description: "linear discriminant analysis",
    has_cost: false,
    components: Some(10),
    fit: |space, task| fit(Lda::full(), space, task),
};

pub(super) const DIAGONAL_LDA: Classifier = Classifier {
    name: "dlda",
    description: "diagonal linear discriminant analysis",
    fit: |space, task| fit(Lda::diagonal(), space, task),
    ..LDA
};

fn fit(lda: Lda, space: &Space<'_>, task: &Task<'_>) -> Result<Members, Error> {
    let train = space.train();
    let everyone = vec![1; train.sample_count()];
    let (mut weights, mut biases) = (Vec::new(), Vec::new());
    for counts in [&everyone[..]].into_iter().chain(task.bags.iter()) {
        let member = lda.fit_counts(&train, task.positive, counts)?;
        let prior = if task.method.settings.class_weights {
            log_prior_odds(task.positive, counts)
        } else {
            0.0
        };
        weights.extend(member.weights());
        biases.push(member.bias() - prior);
    }
    Ok(Members::Weights {
        weights: Matrix::new(biases.len(), train.gene_count(), weights)?,
        biases,
    })
}

fn log_prior_odds(positive: &[bool], counts: &[u32]) -> f64 {
    let mut sizes = [0.0_f64; 2];
    for (&positive, &count) in positive.iter().zip(counts) {
        sizes[usize::from(positive)] += f64::from(count);
    }
    (sizes[1] / sizes[0]).ln()
}
