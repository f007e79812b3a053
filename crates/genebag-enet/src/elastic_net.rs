use genebag_core::{Error as Shape, Labels, SampleSubset, Samples, Stop};

use crate::exact::ExactGradients;
use crate::penalty::STEPS;
use crate::response::Response;
use crate::screen::Sketch;
use crate::tracer::Tracer;
use crate::{Error, Path};

/// The settings of an elastic-net path. By default α is 0.5, and all steps are fitted.
///
/// Each step minimises the mean negative log-likelihood plus λ(α‖β‖₁ + (1 − α)/2 ‖β‖²). The
/// intercept is not penalised.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ElasticNet {
    alpha: f64,
    tolerance: f64,
    last_step: usize,
    most_genes: usize,
}

impl Default for ElasticNet {
    fn default() -> Self {
        Self { alpha: 0.5, tolerance: 1e-3, last_step: STEPS - 1, most_genes: usize::MAX }
    }
}

impl ElasticNet {
    /// How many steps a whole path has. Their λ fall evenly in the log, to a hundredth of the first.
    pub const STEPS: usize = STEPS;

    /// An α of 1 is the lasso, which uses the fewest genes, and 0 is the ridge, which uses all.
    ///
    /// # Errors
    /// If `alpha` is not from 0 to 1.
    pub fn new(alpha: f64) -> Result<Self, Error> {
        if (0.0..=1.0).contains(&alpha) {
            Ok(Self { alpha, ..Self::default() })
        } else {
            Err(Error::Alpha(alpha))
        }
    }

    /// The lasso's share of the penalty.
    pub fn alpha(&self) -> f64 {
        self.alpha
    }

    /// Sets how far a gene's gradient may be from optimal, as a share of λα. The default is 0.001.
    /// Below about 10⁻⁵, rounding sets the limit.
    ///
    /// # Errors
    /// If `tolerance` is not between 0 and 1.
    pub fn with_tolerance(self, tolerance: f64) -> Result<Self, Error> {
        if tolerance > 0.0 && tolerance < 1.0 {
            Ok(Self { tolerance, ..self })
        } else {
            Err(Error::Tolerance(tolerance))
        }
    }

    /// Ends the path with this step, counted from 0. The steps up to it do not change.
    #[must_use]
    pub fn up_to_step(self, step: usize) -> Self {
        Self { last_step: step.min(STEPS - 1), ..self }
    }

    /// Ends the path just before the first step that uses more than `count` genes. The steps
    /// before that do not change. The first step uses no gene, and is always there.
    #[must_use]
    pub fn up_to_genes(self, count: usize) -> Self {
        Self { most_genes: count, ..self }
    }

    /// Fits the path: a logistic regression for two classes, and a multinomial one for more.
    ///
    /// # Errors
    /// If the labels are not those of the samples, a class has no sample, there is no gene, or a
    /// value is missing or too large.
    pub fn fit(&self, samples: &dyn Samples, labels: &Labels) -> Result<Path, Error> {
        self.fit_until(samples, labels, None, &Stop::new())
    }

    /// As [`fit`](Self::fit), with a weight for each sample and a way to cancel it.
    ///
    /// A weight of 2 counts as two copies of the sample, and one of 0 leaves it out. Only the
    /// weights' ratios matter.
    ///
    /// # Errors
    /// As [`fit`](Self::fit); also if a weight is negative or not finite, or a stop is requested.
    pub fn fit_until(
        &self,
        samples: &dyn Samples,
        labels: &Labels,
        weights: Option<&[f64]>,
        stop: &Stop,
    ) -> Result<Path, Error> {
        Shape::check_size("labels", samples.sample_count(), labels.len())?;
        if samples.gene_count() == 0 {
            return Err(Error::NoGenes);
        }
        let (response, kept) = Response::new(labels, weights)?.without_weightless();
        let subset = SampleSubset::new(samples, &kept)?;
        let samples = if kept.len() < labels.len() { &subset } else { samples };
        let sketch = Sketch::new(samples, stop)?;

        let mut tracer = Tracer::new(samples, &sketch, &response, stop);
        let mut steps = vec![tracer.first_step(self.alpha, self.tolerance)];
        while steps.len() <= self.last_step {
            let mut step = tracer.step(steps[0].penalty.at_step(steps.len()))?;
            if step.genes().len() > self.most_genes {
                break;
            }
            if let Some(last) = steps.last().filter(|last| last.genes() == step.genes()) {
                step.model.genes = last.model.genes.clone();
            }
            steps.push(step);
        }
        // The solver works in single precision. Its errors are largest where the weights are.
        if let [_, .., last] = &mut steps[..] {
            let exact = ExactGradients::new(samples, &response, &last.model);
            last.converged &= exact.confirm(&last.model, last.penalty, &response);
        }
        Ok(Path::new(steps))
    }
}
