use genebag_core::Matrix;
use genebag_core::vectorised;

/// Columns that are updated together, in vector registers.
const TILE: usize = 32;

/// Coordinate descent on fᵀ·gram·f − 2·fᵀ·target with f ≥ 0, for each column f of `factor`.
pub(super) fn descend(factor: &mut Matrix, gram: &Matrix, target: &Matrix, sweeps: usize) {
    let rank = factor.rows();
    let (mut tile, mut target_tile) = (vec![[0.0; TILE]; rank], vec![[0.0; TILE]; rank]);
    for first in (0..factor.columns()).step_by(TILE) {
        let width = TILE.min(factor.columns() - first);
        for row in 0..rank {
            tile[row][..width].copy_from_slice(&factor.row(row)[first..][..width]);
            target_tile[row][..width].copy_from_slice(&target.row(row)[first..][..width]);
        }
        vectorised(
            #[inline(always)]
            || {
                for _ in 0..sweeps {
                    sweep(&mut tile, gram, &target_tile);
                }
            },
        );
        for (row, values) in tile.iter().enumerate() {
            factor.row_mut(row)[first..][..width].copy_from_slice(&values[..width]);
        }
    }
}

#[inline(always)]
fn sweep(tile: &mut [[f64; TILE]], gram: &Matrix, target: &[[f64; TILE]]) {
    for row in 0..tile.len() {
        // The other factor has dropped this component. Left as it is, it can be taken up again.
        if gram[(row, row)] < f64::MIN_POSITIVE {
            continue;
        }
        let mut slope = target[row];
        for (other, &overlap) in tile.iter().zip(gram.row(row)) {
            for lane in 0..TILE {
                slope[lane] -= overlap * other[lane];
            }
        }
        let step = gram[(row, row)].recip();
        for (value, slope) in tile[row].iter_mut().zip(slope) {
            let moved = *value + step * slope;
            *value = if moved > 0.0 { moved } else { 0.0 };
        }
    }
}
