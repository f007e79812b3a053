//! Steps that are left to a block's reader, against the same steps done row by row.

use genebag_core::{BlockReader, GeneSubset, LazyRows, Matrix, RowSummary, Samples, Seed};
use genebag_prep::{FittedStep, Prep};

/// Too many values for a copy, so that reading a row does the steps one after another.
fn intensities(missing: bool) -> Matrix {
    let mut draws = Seed::new(1).draws();
    Matrix::from_fn(21, 25_003, |_, gene| match gene {
        7 => 500.0,
        _ if missing && gene < 3000 && draws.below(10) == 0 => f64::NAN,
        _ => (5.0 + 1.5 * draws.normal()).exp() - 40.0,
    })
}

fn assert_same_bits(samples: &dyn Samples) {
    assert!(samples.lazy_rows().is_some());
    let (count, genes) = (samples.sample_count(), samples.gene_count());
    let (mut block, mut row) = (vec![0.0; count * genes], vec![0.0; genes]);
    BlockReader::new(samples).read(0..count, 0..genes, &mut block, genes);
    for (sample, found) in block.chunks(genes).enumerate() {
        samples.read(sample, 0, &mut row);
        assert!(found.iter().zip(&row).all(|(a, b)| a.to_bits() == b.to_bits()), "{sample}");
    }
}

#[test]
fn blocks_have_the_bits_of_rows() {
    let listed: Vec<usize> = (0..1001).map(|place| place * 7 % 4000).collect();
    for values in [false, true].map(intensities) {
        for steps in ["none", "gene-z", "floor,sample-z", "clip=20:900,sample-z,gene-z"] {
            let (_, prepared) = steps.parse::<Prep>().unwrap().fit(&values).unwrap();
            assert_same_bits(&prepared);
            assert_same_bits(&GeneSubset::new(&prepared, &listed).unwrap());
        }
    }
}

#[test]
fn a_missing_value_changes_no_bit_of_other_genes_statistics() {
    let statistics = |values: &Matrix| {
        let (fitted, _) = "gene-z".parse::<Prep>().unwrap().fit(values).unwrap();
        let [FittedStep::GeneZ { means, factors }] = fitted.steps() else { panic!("{fitted:?}") };
        (means[1..].to_vec(), factors[1..].to_vec())
    };
    let mut values = intensities(false);
    let complete = statistics(&values);
    values[(4, 0)] = f64::NAN;
    assert!(statistics(&values) == complete);
}

#[test]
fn clipping_on_the_way_to_sample_z_equals_clipping_first() {
    let prep: Prep = "clip=20:900,sample-z".parse().unwrap();
    for mut values in [false, true].map(intensities) {
        let on_the_way = prep.fit(&values).unwrap().1.to_matrix();
        let (_, rest) = prep.apply_fixed(&mut values).unwrap();
        assert!(rest.fit(&values).unwrap().1.to_matrix() == on_the_way);
    }
}

struct Summarised<'a>(&'a Matrix, Vec<RowSummary>);

impl Samples for Summarised<'_> {
    fn sample_count(&self) -> usize {
        self.0.rows()
    }

    fn gene_count(&self) -> usize {
        self.0.columns()
    }

    fn read(&self, sample: usize, first_gene: usize, out: &mut [f64]) {
        self.0.read(sample, first_gene, out);
    }

    fn lazy_rows(&self) -> Option<LazyRows<'_>> {
        self.0.lazy_rows()
    }

    fn summary(&self, sample: usize) -> Option<&RowSummary> {
        Some(&self.1[sample])
    }
}

#[test]
fn summaries_change_no_bit_whether_or_not_the_floor_raises_values() {
    let mut draws = Seed::new(2).draws();
    for (steps, level) in [
        ("floor,sample-z", 3.0),
        ("floor,sample-z", 0.0),
        ("floor,log2,sample-z,floor,sample-z", 3.0),
    ] {
        let prep: Prep = steps.parse().unwrap();
        let [train, test] =
            [3, 20].map(|rows| Matrix::from_fn(rows, 40, |_, _| level + draws.normal()));
        let [known_train, known_test] =
            [&train, &test].map(|it| Summarised(it, prep.summaries(it)));
        let (fitted, prepared) = prep.fit(&known_train).unwrap();
        assert_eq!(fitted, prep.fit(&train).unwrap().0);
        assert_eq!(prepared.to_matrix(), fitted.apply(&train).unwrap().to_matrix());
        let applied = |test| fitted.apply(test).unwrap().to_matrix();
        assert_eq!(applied(&known_test as &dyn Samples), applied(&test));
    }
}

#[test]
fn a_training_sets_floor_is_its_own_quartile_whatever_the_cohorts() {
    let mut draws = Seed::new(3).draws();
    let prep: Prep = "floor".parse().unwrap();
    // Where samples differ much, a few of them have their quartile outside the cohort's band.
    for (spread, step) in [(0.0, 1e-9), (0.0, 0.02), (0.01, 1e-9), (0.5, 1e-9)] {
        let cohort = Matrix::from_fn(12, 900, |sample, _| {
            ((1.0 + spread * sample as f64 + draws.normal()) / step).round() * step
        });
        let summaries = prep.summaries(&cohort);
        assert!(spread > 0.1 || summaries.iter().all(|it| it.near_quartile.is_some()));
        for count in 1..=12 {
            let train = Matrix::from_fn(count, 900, |sample, gene| cohort[(sample, gene)]);
            let mut positive: Vec<f64> = train.as_slice().to_vec();
            positive.retain(|&value| value > 0.0);
            positive.sort_by(f64::total_cmp);
            let place = (positive.len() - 1) as f64 / 4.0;
            let (below, above) = (positive[place as usize], positive[place.ceil() as usize]);
            let low = below + place.fract() * (above - below);

            let (fitted, _) = prep.fit(&Summarised(&train, summaries[..count].to_vec())).unwrap();
            assert_eq!(fitted.steps()[0], FittedStep::Clip { low, high: f64::MAX });
        }
    }
}
