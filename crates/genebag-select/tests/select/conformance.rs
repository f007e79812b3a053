//! What every filter must do.

use genebag_core::{Labels, Matrix};
use genebag_select::{Error, Filter};

use crate::formulas::random;

fn by_gene(genes: &[[f64; 6]]) -> (Matrix, Labels) {
    let labels = Labels::new(vec![0, 0, 0, 1, 1, 1], 2).unwrap();
    (Matrix::from_rows(genes).unwrap().transposed(), labels)
}

fn degenerate() -> (Matrix, Labels) {
    let noisy = 0.1 + 0.2;
    by_gene(&[
        [0.1; 6],
        [0.3, 0.3, 0.3, noisy, noisy, noisy],
        [0.1, 0.2, 0.7, 0.7, 0.1, 0.2],
        [1.0, 2.0, 3.0, 2.0, 3.0, 4.0],
        [0.7, 0.7, 0.7, 0.1, 0.1, 0.1],
        [0.0; 6],
        [0.3, noisy, 0.3, 9.0, 9.0, 9.0],
        [0.3, noisy, 0.3, noisy, noisy, 0.3],
        [-1.0, 0.0, 1.0, 0.0, 0.0, 0.0],
    ])
}

#[test]
fn perfect_genes_come_first_then_zeros_and_constants_last() {
    let (x, labels) = degenerate();
    for filter in Filter::ALL {
        let ranking = filter.rank(&x, &labels, 100).unwrap();
        assert_eq!(ranking.genes(), [4, 6, 3, 2, 8, 0, 1, 5, 7], "{filter}");
        assert!(ranking.scores()[..2].iter().all(|score| score.is_infinite()));
        assert_eq!(ranking.scores()[3..], [0.0; 6]);
    }
}

#[test]
fn with_several_classes_a_gene_that_is_constant_in_training_is_last() {
    let x = Matrix::from_fn(
        8,
        2,
        |sample, gene| if gene == 0 && sample < 7 { 0.1 } else { sample as f64 },
    );
    let labels = Labels::new(vec![0, 0, 1, 1, 1, 2, 2], 3).unwrap();
    for filter in Filter::ALL {
        let ranking =
            filter.rank(&x.pick_samples(&[0, 1, 2, 3, 4, 5, 6]).unwrap(), &labels, 2).unwrap();
        assert_eq!((ranking.genes(), ranking.scores()[1]), (&[1, 0][..], 0.0));
    }
}

#[test]
fn rounding_noise_does_not_order_equal_scores() {
    // As after clipping: one sample stands out, by an amount that the score does not depend on.
    let genes: Vec<_> =
        (1..200).map(|g| [2.0, 2.0, 2.0, 2.0, 2.0 + f64::from(g).sqrt(), 2.0]).collect();
    let (x, labels) = by_gene(&genes);
    for filter in Filter::ALL {
        assert!(filter.rank(&x, &labels, 199).unwrap().genes().iter().copied().eq(0..199));
    }
}

#[test]
fn a_large_offset_or_another_unit_changes_no_score() {
    let gene = [1.0, 2.0, 4.0, 3.0, 7.0, 8.0];
    let (x, labels) =
        by_gene(&[gene, gene.map(|x| x + 1e9), gene.map(|x| x * 1e-100), gene.map(|x| x * 1e100)]);
    for filter in Filter::ALL {
        let ranking = filter.rank(&x, &labels, 4).unwrap();
        assert!(ranking.scores().iter().all(|s| (s / ranking.scores()[0] - 1.0).abs() < 1e-6));
    }
}

#[test]
fn fewer_genes_are_the_start_of_the_full_order() {
    for (x, labels) in (1..40).map(|case| random(case, 2 + case as usize % 2)).chain([degenerate()])
    {
        for filter in Filter::ALL {
            let full = filter.rank(&x, &labels, usize::MAX).unwrap();
            for keep in 0..=x.columns().min(60) {
                let some = filter.rank(&x, &labels, keep).unwrap();
                assert_eq!(some.genes(), &full.genes()[..keep]);
                assert_eq!(some.scores(), &full.scores()[..keep]);
            }
        }
    }
}

#[test]
fn renumbering_the_classes_changes_at_most_the_signs() {
    for (x, labels) in (0..60).map(|case| random(case, 2 + case as usize % 3)).chain([degenerate()])
    {
        let count = labels.class_count();
        let backwards = labels.classes().iter().map(|class| count - 1 - class).collect();
        let renumbered = Labels::new(backwards, count).unwrap();
        for &filter in Filter::ALL {
            let [one, other] = [&labels, &renumbered].map(|l| filter.rank(&x, l, 2000).unwrap());
            let sign = if count == 2 && filter != Filter::BETWEEN_WITHIN { -1.0 } else { 1.0 };
            assert_eq!(one.genes(), other.genes());
            assert!(one.scores().iter().zip(other.scores()).all(|(a, b)| *a == sign * b));
        }
    }
}

#[test]
fn bad_input_is_an_error() {
    let (x, labels) = random(0, 2);
    let of_one_class = |count| Labels::new(vec![0; x.rows()], count).unwrap();
    for filter in Filter::ALL {
        assert_eq!(filter.rank(&x, &of_one_class(1), 1), Err(Error::TooFewClasses));
        assert_eq!(filter.rank(&x, &of_one_class(2), 1), Err(Error::ClassAbsent { class: 1 }));
        assert!(matches!(filter.rank(&Matrix::zeros(1, 3), &labels, 1), Err(Error::Mismatch(_))));
        assert!(filter.rank(&Matrix::zeros(x.rows(), 0), &labels, 1).unwrap().genes().is_empty());
        for (sample, value) in [(0, f64::NAN), (1, f64::INFINITY), (2, 1e300)] {
            let mut x = x.clone();
            x[(sample, 700)] = value;
            assert_eq!(filter.rank(&x, &labels, 1), Err(Error::NotFinite { gene: 700 }));
        }
    }
}

#[test]
fn filters_are_read_and_written() {
    assert!(
        Filter::ALL.iter().all(|&filter| filter.to_string().to_uppercase().parse() == Ok(filter))
    );
    let message = "t".parse::<Filter>().unwrap_err().to_string();
    assert!(message.starts_with("`t` is not a filter; use one of golub, welch, bw"));
}
