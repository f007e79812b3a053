//! A set of genes with a bit for each, which lists them in order faster than a sort would.

pub(super) struct GeneMarks(Vec<u64>);

impl GeneMarks {
    pub(super) fn none(gene_count: usize) -> Self {
        Self(vec![0; gene_count.div_ceil(64)])
    }

    pub(super) fn all(gene_count: usize) -> Self {
        let mut words = vec![u64::MAX; gene_count / 64];
        words.push((1 << (gene_count % 64)) - 1);
        Self(words)
    }

    /// Marks a gene that is not marked, and the reverse.
    pub(super) fn flip(&mut self, gene: usize) {
        self.0[gene / 64] ^= 1 << (gene % 64);
    }

    pub(super) fn in_order(&self) -> Vec<usize> {
        let count: u32 = self.0.iter().map(|word| word.count_ones()).sum();
        let mut genes = Vec::with_capacity(count as usize);
        for (index, mut word) in self.0.iter().copied().enumerate() {
            while word != 0 {
                genes.push(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
        genes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marked_genes_and_the_others_come_in_order() {
        for count in [65, 128, 200] {
            let (mut marked, mut others) = (GeneMarks::none(count), GeneMarks::all(count));
            for gene in [64, 0, 63] {
                marked.flip(gene);
                others.flip(gene);
            }
            assert_eq!(marked.in_order(), [0, 63, 64]);
            assert_eq!(others.in_order(), Vec::from_iter((1..63).chain(65..count)));
        }
    }
}
