use genebag_core::{Error as Shape, Matrix, Samples};
use genebag_linalg::inner_products;

use crate::Error;

/// A similarity of two samples u and v. The parameters mean what they do in LIBSVM.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kernel {
    /// u·v
    Linear,
    /// (`gamma` u·v + `coef0`)^`degree`
    Polynomial {
        /// Positive.
        gamma: f64,
        /// Finite. Below 0, the Gram matrix may be indefinite.
        coef0: f64,
        /// At least 1.
        degree: u32,
    },
    /// exp(−`gamma` |u − v|²)
    Gaussian {
        /// Positive.
        gamma: f64,
    },
}

impl Kernel {
    /// Kernel values from inner products and the squared norms of the row and column samples.
    ///
    /// # Errors
    /// If a parameter is out of range, there is not one norm for each row and column, or a value
    /// is missing or overflows.
    pub fn from_products(
        &self,
        products: &Matrix,
        row_norms: &[f64],
        column_norms: &[f64],
    ) -> Result<Matrix, Error> {
        self.apply(products.clone(), row_norms, column_norms)
    }

    /// The kernel value of each sample of `rows` with each sample of `columns`.
    ///
    /// # Errors
    /// If a parameter is out of range, the numbers of genes differ, or a value is missing or
    /// overflows.
    pub fn matrix(&self, rows: &dyn Samples, columns: &dyn Samples) -> Result<Matrix, Error> {
        Shape::check_size("genes", columns.gene_count(), rows.gene_count())?;
        self.between(rows, &columns.to_matrix())
    }

    pub(crate) fn between(&self, rows: &dyn Samples, columns: &Matrix) -> Result<Matrix, Error> {
        self.apply(inner_products(rows, columns)?, &squared_norms(rows), &squared_norms(columns))
    }

    /// The Gram matrix, exactly symmetric.
    pub(crate) fn gram(&self, samples: &dyn Samples) -> Result<Matrix, Error> {
        let products = genebag_linalg::gram(samples);
        let norms: Vec<f64> = (0..products.rows()).map(|i| products[(i, i)]).collect();
        self.apply(products, &norms, &norms)
    }

    fn apply(
        &self,
        mut values: Matrix,
        row_norms: &[f64],
        column_norms: &[f64],
    ) -> Result<Matrix, Error> {
        Shape::check_size("row norms", values.rows(), row_norms.len())?;
        Shape::check_size("column norms", values.columns(), column_norms.len())?;
        match *self {
            Self::Linear => {}
            Self::Polynomial { gamma, coef0, degree } => {
                Error::check_positive("gamma", gamma)?;
                if !coef0.is_finite() {
                    return Err(Error::Parameter { name: "coef0", range: "finite", value: coef0 });
                }
                let Ok(power @ 1..) = i32::try_from(degree) else {
                    let range = "from 1 to 2147483647";
                    return Err(Error::Parameter { name: "degree", range, value: degree.into() });
                };
                for value in values.as_mut_slice() {
                    *value = (gamma * *value + coef0).powi(power);
                }
            }
            Self::Gaussian { gamma } => {
                Error::check_positive("gamma", gamma)?;
                for (row, row_norm) in row_norms.iter().enumerate() {
                    let row = values.row_mut(row);
                    for (value, column_norm) in row.iter_mut().zip(column_norms) {
                        *value = row_norm + column_norm - 2.0 * *value;
                    }
                    // The exponential would turn an overflow into a plausible 0.
                    Error::check_finite(row)?;
                    for distance in row {
                        *distance = (-gamma * distance.max(0.0)).exp();
                    }
                }
            }
        }
        Error::check_finite(values.as_slice())?;
        Ok(values)
    }
}

fn squared_norms(samples: &dyn Samples) -> Vec<f64> {
    let mut values = vec![0.0; samples.gene_count()];
    (0..samples.sample_count())
        .map(|sample| {
            samples.read(sample, 0, &mut values);
            values.iter().map(|value| value * value).sum()
        })
        .collect()
}
