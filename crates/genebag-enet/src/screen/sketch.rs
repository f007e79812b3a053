use genebag_core::{BlockReader, Samples, Stop, Stopped, vectorised};
use rayon::prelude::*;

use super::probe::Probe;
use super::products::{RUN, products};
use super::rounding::{BLOCK, Block};
use crate::Error;
use crate::vector::worth_threads;

/// All genes, rounded to one byte a value: a value is about a constant plus its code times the
/// gene's step. The constant drops out of a product with residuals that sum to 0.
pub(crate) struct Sketch {
    words: Vec<u64>,
    runs_per_gene: usize,
    pub(super) steps: Vec<f32>,
    /// The length of each rounded gene, less its mean.
    pub(super) norms: Vec<f32>,
}

impl Sketch {
    pub(crate) fn new(samples: &dyn Samples, stop: &Stop) -> Result<Self, Error> {
        let (gene_count, runs_per_gene) =
            (samples.gene_count(), samples.sample_count().div_ceil(RUN));
        let words_per_gene = runs_per_gene * RUN / 8;
        let mut words = vec![0; gene_count * words_per_gene];
        let (mut steps, mut norms) = (vec![0.0; gene_count], vec![0.0; gene_count]);

        let mut blocks = Vec::new();
        let parts = words.chunks_mut(BLOCK * words_per_gene).zip(steps.chunks_mut(BLOCK));
        for ((words, steps), norms) in parts.zip(norms.chunks_mut(BLOCK)) {
            blocks.push(Block { first_gene: blocks.len() * BLOCK, words, steps, norms });
        }
        let reader = BlockReader::new(samples);
        let fill = |buffer: &mut Vec<_>, block: Block| -> Result<(), Stopped> {
            stop.check()?;
            vectorised(
                #[inline(always)]
                || block.fill(&reader, samples.sample_count(), buffer),
            );
            Ok(())
        };
        if worth_threads(samples.sample_count() * gene_count) {
            blocks.into_par_iter().try_for_each_init(Vec::new, fill)?;
        } else {
            let mut buffer = Vec::new();
            for block in blocks {
                fill(&mut buffer, block)?;
            }
        }
        if !norms.iter().all(|norm| norm.is_finite()) {
            return Err(Error::NotFinite);
        }
        Ok(Self { words, runs_per_gene, steps, norms })
    }

    pub(super) fn gene_count(&self) -> usize {
        self.steps.len()
    }

    /// The product of each of `genes`, as rounded, with the probe, as rounded.
    pub(super) fn estimate(&self, probe: &Probe, genes: &[usize], out: &mut [f32]) {
        let codes: &[[i8; RUN]] = bytemuck::cast_slice(&self.words);
        let estimate = |(genes, out): (&[usize], &mut [f32])| {
            products(codes, &probe.codes, genes, out);
            for (product, &gene) in out.iter_mut().zip(genes) {
                *product = *product * probe.step * self.steps[gene];
            }
        };
        if worth_threads(genes.len() * self.runs_per_gene * RUN / 4) {
            genes.par_chunks(BLOCK).zip(out.par_chunks_mut(BLOCK)).for_each(estimate);
        } else {
            estimate((genes, out));
        }
    }
}
