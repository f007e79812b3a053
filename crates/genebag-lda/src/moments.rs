use genebag_core::{Error as Shape, Samples};
use genebag_linalg::all_finite;

use crate::Error;

/// A sample that is in the bag.
struct Member {
    sample: usize,
    class: usize,
    count: f64,
}

/// The class sizes, class means and pooled variances of a bag. Class 1 is the positive one.
pub(crate) struct Moments {
    members: Vec<Member>,
    pub(crate) sizes: [f64; 2],
    pub(crate) means: [Vec<f64>; 2],
    /// Within the classes, divided by the size of the bag.
    pub(crate) variances: Vec<f64>,
}

impl Moments {
    pub(crate) fn of(x: &dyn Samples, positive: &[bool], counts: &[u32]) -> Result<Self, Error> {
        Shape::check_size("labels", x.sample_count(), positive.len())?;
        Shape::check_size("counts", x.sample_count(), counts.len())?;
        if x.gene_count() == 0 {
            return Err(Error::NoGenes);
        }
        let members: Vec<Member> = (0..counts.len())
            .filter(|&sample| counts[sample] > 0)
            .map(|sample| Member {
                sample,
                class: positive[sample].into(),
                count: counts[sample].into(),
            })
            .collect();

        let mut row = vec![0.0; x.gene_count()];
        let (mut sizes, mut means, mut variances) =
            ([0.0; 2], [row.clone(), row.clone()], row.clone());
        // Welford's update leaves a gene that is constant in each class a variance of exactly 0.
        for &Member { sample, class, count } in &members {
            x.read(sample, 0, &mut row);
            let share = count / (sizes[class] + count);
            let weight = share * sizes[class];
            for ((mean, squares), value) in means[class].iter_mut().zip(&mut variances).zip(&row) {
                let step = value - *mean;
                *mean += share * step;
                *squares += weight * step * step;
            }
            sizes[class] += count;
        }
        if sizes.contains(&0.0) {
            return Err(Error::OneClass);
        }
        if !all_finite(&variances) {
            return Err(Error::NotFinite);
        }
        variances.iter_mut().for_each(|squares| *squares /= sizes[0] + sizes[1]);
        Ok(Self { members, sizes, means, variances })
    }

    /// For each gene, the factor that gives it a pooled variance of 1, or 0 if it has no spread.
    pub(crate) fn gene_scales(&self) -> Vec<f64> {
        let scale = |&variance: &f64| if variance > 0.0 { variance.sqrt().recip() } else { 0.0 };
        self.variances.iter().map(scale).collect()
    }

    /// For each gene, the positive class's mean minus the negative class's.
    pub(crate) fn gaps(&self) -> impl Iterator<Item = f64> {
        self.means[1].iter().zip(&self.means[0]).map(|(positive, negative)| positive - negative)
    }
}

/// The bag's deviations from its class means, Z, scaled so that ZᵀZ is the pooled correlation.
pub(crate) struct Residuals<'a> {
    pub(crate) x: &'a dyn Samples,
    pub(crate) moments: &'a Moments,
    pub(crate) gene_scales: &'a [f64],
}

impl Residuals<'_> {
    /// For each class, the unit vector of weights under which its rows add up to 0.
    pub(crate) fn null_directions(&self) -> [Vec<f64>; 2] {
        let Moments { members, sizes, .. } = self.moments;
        [0, 1].map(|class| {
            let share = |it: &Member| if it.class == class { it.count / sizes[class] } else { 0.0 };
            members.iter().map(|member| share(member).sqrt()).collect()
        })
    }
}

impl Samples for Residuals<'_> {
    fn sample_count(&self) -> usize {
        self.moments.members.len()
    }

    fn gene_count(&self) -> usize {
        self.gene_scales.len()
    }

    fn read(&self, member: usize, first_gene: usize, out: &mut [f64]) {
        let Moments { members, sizes, means, .. } = self.moments;
        let Member { sample, class, count } = members[member];
        let weight = (count / (sizes[0] + sizes[1])).sqrt();
        self.x.read(sample, first_gene, out);
        let genes = means[class][first_gene..].iter().zip(&self.gene_scales[first_gene..]);
        for (value, (mean, scale)) in out.iter_mut().zip(genes) {
            *value = (*value - mean) * scale * weight;
        }
    }
}
