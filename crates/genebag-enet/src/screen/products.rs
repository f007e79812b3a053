//! Inner products of whole numbers. They are exact, so every CPU gets the same.

/// Each gene's codes are padded to a multiple of this.
pub(super) const RUN: usize = 16;

/// The product of `probe` with the codes of each of `genes`. It must fit 32 bits.
pub(super) fn products(
    codes: &[[i8; RUN]],
    probe: &[[i16; RUN]],
    genes: &[usize],
    out: &mut [f32],
) {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = pulp::x86::V3::try_new() {
        return simd.vectorize(
            #[inline(always)]
            || with_avx2(simd, codes, probe, genes, out),
        );
    }
    plain(codes, probe, genes, out);
}

fn plain(codes: &[[i8; RUN]], probe: &[[i16; RUN]], genes: &[usize], out: &mut [f32]) {
    for (out, &gene) in out.iter_mut().zip(genes) {
        let own = codes[gene * probe.len()..][..probe.len()].as_flattened();
        let pairs = own.iter().zip(probe.as_flattened());
        *out =
            pairs.map(|(&code, &factor)| i32::from(code) * i32::from(factor)).sum::<i32>() as f32;
    }
}

/// Four genes at a time, with the instruction that multiplies 16 pairs and adds neighbours.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn with_avx2(
    simd: pulp::x86::V3,
    codes: &[[i8; RUN]],
    probe: &[[i16; RUN]],
    genes: &[usize],
    out: &mut [f32],
) {
    use pulp::cast;
    const AHEAD: usize = 2;

    let (batches, last_genes) = genes.as_chunks::<4>();
    let (outs, last_out) = out.as_chunks_mut::<4>();
    for (index, (genes, out)) in batches.iter().zip(outs).enumerate() {
        // The runs are too short for the CPU to see what comes next.
        for &gene in batches.get(index + AHEAD).into_iter().flatten() {
            for line in codes[gene * probe.len()..][..probe.len()].chunks(64 / RUN) {
                simd.sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(line.as_ptr().cast());
            }
        }
        let own = |index: usize| &codes[genes[index] * probe.len()..][..probe.len()];
        let batch = [own(0), own(1), own(2), own(3)];
        let mut sums = [simd.splat_i32x8(0); 4];
        for (run, &factors) in probe.iter().enumerate() {
            for (sum, own) in sums.iter_mut().zip(batch) {
                let wide = simd.convert_i8x16_to_i16x16(cast(own[run]));
                let products = simd.multiply_wrapping_add_adjacent_i16x16(wide, cast(factors));
                *sum = simd.wrapping_add_i32x8(*sum, products);
            }
        }
        let first = simd.avx2._mm256_hadd_epi32(cast(sums[0]), cast(sums[1]));
        let second = simd.avx2._mm256_hadd_epi32(cast(sums[2]), cast(sums[3]));
        let [low, high]: [[i32; 4]; 2] = cast(simd.avx2._mm256_hadd_epi32(first, second));
        for index in 0..4 {
            out[index] = (low[index] + high[index]) as f32;
        }
    }
    plain(codes, probe, last_genes, last_out);
}

#[cfg(test)]
mod tests {
    use genebag_core::Seed;

    use super::*;

    #[test]
    fn the_fast_products_are_the_plain_ones() {
        let mut draws = Seed::new(1).draws();
        let codes: Vec<_> = (0..3 * 9).map(|_| [0; RUN].map(|_| draws.below(256) as i8)).collect();
        let probe = [0; 3].map(|_| [0; RUN].map(|_| draws.below(1 << 16) as i16));
        let genes = [8, 0, 3, 3, 5, 1, 7];
        let (mut fast, mut expected) = ([0.0; 7], [1.0; 7]);
        products(&codes, &probe, &genes, &mut fast);
        plain(&codes, &probe, &genes, &mut expected);
        assert_eq!(fast, expected);
    }
}
