use genebag_core::Matrix;
use genebag_linalg::Svd;

/// Boutsidis and Gallopoulos's NNDSVDa: Wᵀ and H, each with a row for each singular value.
///
/// Each pair of singular vectors is cut down to its positive or its negative entries, whichever
/// keeps more of it, and the entries that were cut take the mean of `x`.
pub(super) fn nndsvda(x: &Matrix, svd: &Svd) -> (Matrix, Matrix) {
    let mean = x.as_slice().iter().sum::<f64>() / x.as_slice().len() as f64;
    let (mut weights, mut basis) = (svd.left().clone(), svd.right().clone());
    for (index, value) in svd.values().iter().enumerate() {
        let (left, right) = (weights.row_mut(index), basis.row_mut(index));
        let kept = |sign| part_norm(left, sign) * part_norm(right, sign);
        let (positive, negative) = (kept(1.0), kept(-1.0));
        let sign = if positive >= negative { 1.0 } else { -1.0 };
        let length = (value * positive.max(negative)).sqrt();
        for vector in [left, right] {
            let scale = sign * length / part_norm(vector, sign);
            for entry in vector {
                *entry = if sign * *entry > 0.0 { scale * *entry } else { mean };
            }
        }
    }
    (weights, basis)
}

/// The length of the part of `vector` that has the given sign.
fn part_norm(vector: &[f64], sign: f64) -> f64 {
    vector.iter().map(|entry| (sign * entry).max(0.0).powi(2)).sum::<f64>().sqrt()
}
