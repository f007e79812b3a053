use genebag_core::{Labels, Matrix, Seed, Stop};
use genebag_enet::{ElasticNet, Error, Path};

pub(crate) struct Data {
    pub(crate) values: Matrix,
    pub(crate) labels: Labels,
    pub(crate) weights: Vec<f64>,
}

impl Data {
    /// Correlated genes, of which the first ten each mark a class. The classes take turns.
    pub(crate) fn new(seed: u64, samples: usize, genes: usize, classes: usize) -> Self {
        let mut draws = Seed::new(seed).draws();
        let programme: Vec<f64> = (0..samples).map(|_| draws.normal()).collect();
        let loadings: Vec<f64> = (0..genes).map(|_| draws.normal()).collect();
        let values = Matrix::from_fn(samples, genes, |sample, gene| {
            let is_marked = gene < 10 && gene % classes == sample % classes;
            f64::from(is_marked) + loadings[gene] * programme[sample] + draws.normal()
        });
        let labels = Labels::new((0..samples).map(|sample| sample % classes).collect(), classes);
        Self { values, labels: labels.unwrap(), weights: vec![1.0; samples] }
    }

    /// Replaces each value by `change(sample, gene, value)`.
    pub(crate) fn map(self, change: impl Fn(usize, usize, f64) -> f64) -> Self {
        let value = |sample, gene| change(sample, gene, self.values[(sample, gene)]);
        Self { values: Matrix::from_fn(self.values.rows(), self.values.columns(), value), ..self }
    }

    /// Weighs the samples by counts from 0 to 3, as a bag does. Each class keeps a sample.
    pub(crate) fn counted(mut self, seed: u64) -> Self {
        let mut draws = Seed::new(seed).child("counts", 0).draws();
        for weight in &mut self.weights[self.labels.class_count()..] {
            *weight = draws.below(4) as f64;
        }
        self
    }

    pub(crate) fn try_fit(&self, net: ElasticNet) -> Result<Path, Error> {
        net.fit_until(&self.values, &self.labels, Some(&self.weights), &Stop::new())
    }

    pub(crate) fn fit(&self, alpha: f64) -> Path {
        self.try_fit(ElasticNet::new(alpha).unwrap()).unwrap()
    }
}
