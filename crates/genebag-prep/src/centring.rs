//! Subtracting each group's mean, so that a patient's samples are compared with each other.

use std::collections::BTreeMap;

use genebag_core::Matrix;

/// Subtracts from each row the mean of its group, gene by gene. Missing values are passed over.
#[doc(hidden)]
pub fn centre_groups(values: &mut Matrix, groups: &[usize]) {
    let mut members: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (row, &group) in groups.iter().enumerate().take(values.rows()) {
        members.entry(group).or_default().push(row);
    }
    let (mut sums, mut counts) = (vec![0.0; values.columns()], vec![0.0; values.columns()]);
    for rows in members.values() {
        sums.fill(0.0);
        counts.fill(0.0);
        for &row in rows {
            for ((sum, count), &value) in sums.iter_mut().zip(&mut counts).zip(values.row(row)) {
                *sum += if value.is_nan() { 0.0 } else { value };
                *count += f64::from(!value.is_nan());
            }
        }
        for &row in rows {
            for ((value, sum), count) in values.row_mut(row).iter_mut().zip(&sums).zip(&counts) {
                *value -= sum / count;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_gene_is_centred_on_the_values_that_its_group_has() {
        let rows = [[1.0, f64::NAN], [10.0, 5.0], [3.0, 4.0], [20.0, 7.0], [8.0, 2.0]];
        let mut values = Matrix::from_rows(&rows).unwrap();
        centre_groups(&mut values, &[7, 2, 7, 2, 7]);
        assert!(values[(0, 1)].is_nan());
        assert_eq!(values[(0, 0)], -3.0);
        assert_eq!(values.as_slice()[2..], [-5.0, -1.0, -1.0, 1.0, 5.0, 1.0, 4.0, -1.0]);
    }
}
