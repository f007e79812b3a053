//! The one pass over the values: each gene's class means and pooled deviation.

use genebag_core::{Error as Shape, Labels, Samples, Stop, vectorised};
use rayon::prelude::*;

use crate::Error;

/// Genes that are read at a time. A block's row and sums fit in the first-level cache.
const BLOCK: usize = 1024;
/// Fewer values are not worth handing to another thread.
const TASK_VALUES: usize = 1 << 18;
/// Differences up to this share of the values themselves are taken for rounding noise.
const NOISE: f64 = 16.0 * f64::EPSILON;
/// Larger means and deviations could overflow in what is computed from them.
const LARGEST: f64 = 1e140;

/// The samples of one class that have a count above 0.
pub(crate) struct Class {
    /// Each sample with its count.
    samples: Vec<(usize, f64)>,
    /// The sum of the counts.
    pub(crate) size: f64,
}

impl Class {
    pub(crate) fn all(labels: &Labels, counts: &[u32]) -> Result<Vec<Self>, Error> {
        Shape::check_size("counts", labels.len(), counts.len())?;
        if !(2..=labels.len()).contains(&labels.class_count()) {
            return Err(Error::EmptyClass);
        }
        let empty = |_| Self { samples: Vec::new(), size: 0.0 };
        let mut classes: Vec<Self> = (0..labels.class_count()).map(empty).collect();
        for (sample, (&class, &count)) in labels.classes().iter().zip(counts).enumerate() {
            if count > 0 {
                classes[class].samples.push((sample, count.into()));
                classes[class].size += f64::from(count);
            }
        }
        if classes.iter().any(|class| class.samples.is_empty()) {
            return Err(Error::EmptyClass);
        }
        Ok(classes)
    }

    /// The means of `width` genes, and the sums of squares about them. Summing differences from the
    /// first sample is stable in one pass, and leaves a constant gene a spread of exactly 0.
    fn measure(&self, x: &dyn Samples, first_gene: usize, width: usize) -> (Vec<f64>, Vec<f64>) {
        let [mut means, mut row, mut sums, mut squares] = [(); 4].map(|()| vec![0.0; width]);
        x.read(self.samples[0].0, first_gene, &mut means);
        for &(sample, count) in &self.samples[1..] {
            x.read(sample, first_gene, &mut row);
            accumulate(&row, count, &means, &mut sums, &mut squares);
        }
        for gene in 0..width {
            let step = sums[gene] / self.size;
            means[gene] += step;
            squares[gene] -= sums[gene] * step;
        }
        (means, squares)
    }
}

fn accumulate(row: &[f64], count: f64, origins: &[f64], sums: &mut [f64], squares: &mut [f64]) {
    vectorised(
        #[inline(always)]
        move || {
            let width = row.len();
            let (origins, sums) = (&origins[..width], &mut sums[..width]);
            let squares = &mut squares[..width];
            for gene in 0..width {
                let difference = row[gene] - origins[gene];
                sums[gene] += count * difference;
                squares[gene] += count * difference * difference;
            }
        },
    );
}

/// What the method needs to know of each gene.
#[derive(Clone, Debug, Default)]
pub(crate) struct Moments {
    /// Over all samples.
    pub(crate) means: Vec<f64>,
    /// The standard deviations within the classes, pooled.
    pub(crate) deviations: Vec<f64>,
    /// Each class's mean minus the overall mean, gene by gene.
    offsets: Vec<f64>,
}

impl Moments {
    pub(crate) fn of(x: &dyn Samples, classes: &[Class], stop: &Stop) -> Result<Self, Error> {
        let blocks = (0..x.gene_count().div_ceil(BLOCK)).into_par_iter();
        let blocks = blocks.with_min_len(TASK_VALUES / BLOCK / x.sample_count());
        let measure = |block| {
            stop.check()?;
            Self::of_block(x, classes, block * BLOCK)
        };
        let mut all = Self::default();
        for block in blocks.map(measure).collect::<Result<Vec<_>, Error>>()? {
            all.means.extend(block.means);
            all.deviations.extend(block.deviations);
            all.offsets.extend(block.offsets);
        }
        Ok(all)
    }

    fn of_block(x: &dyn Samples, classes: &[Class], first_gene: usize) -> Result<Self, Error> {
        let width = BLOCK.min(x.gene_count() - first_gene);
        let (class_means, squares): (Vec<_>, Vec<_>) =
            classes.iter().map(|class| class.measure(x, first_gene, width)).unzip();
        let total: f64 = classes.iter().map(|class| class.size).sum();
        let shares: Vec<f64> = classes.iter().map(|class| class.size / total).collect();
        // With one sample in each class, the sums of squares are 0 too.
        let degrees_of_freedom = (total - classes.len() as f64).max(1.0);

        let mut block = Self::default();
        for gene in 0..width {
            let shared_means = || shares.iter().zip(class_means.iter().map(|means| means[gene]));
            let mean: f64 = shared_means().map(|(share, mean)| share * mean).sum();
            let squares: f64 = squares.iter().map(|squares| squares[gene]).sum();
            let deviation = (squares.abs() / degrees_of_freedom).sqrt();
            if !(deviation < LARGEST && shared_means().all(|(_, mean)| mean.abs() < LARGEST)) {
                return Err(Error::NotFinite);
            }
            let beyond_noise = |it: f64| if it.abs() > NOISE * mean.abs() { it } else { 0.0 };
            block.means.push(mean);
            block.deviations.push(beyond_noise(deviation));
            for (_, own) in shared_means() {
                // Unlike `own - mean`, this is exactly 0 where the classes' means are equal.
                let offset = shared_means().map(|(share, other)| share * (own - other)).sum();
                block.offsets.push(beyond_noise(offset));
            }
        }
        Ok(block)
    }

    /// For each class, its mean of `gene` minus the overall mean.
    #[inline]
    pub(crate) fn offsets(&self, gene: usize, class_count: usize) -> &[f64] {
        &self.offsets[gene * class_count..][..class_count]
    }
}
