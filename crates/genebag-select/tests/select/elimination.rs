use genebag_select::{Error, eliminate};

#[test]
fn each_round_weighs_the_survivors_afresh() {
    let mut rounds = [
        (vec![0, 1, 2, 3, 4, 5], vec![3.0, -9.0, 0.5, 4.0, -1.0, 8.0]),
        (vec![0, 1, 3, 5], vec![-7.0, 1.0, 6.0, 2.0]),
        (vec![0, 3], vec![0.1, -0.2]),
    ]
    .into_iter();
    let ranking = eliminate(6, |genes| {
        let (expected, weights) = rounds.next().unwrap();
        assert_eq!(genes, expected);
        Ok::<_, Error>(weights)
    })
    .unwrap();
    assert_eq!(ranking.genes(), [3, 0, 5, 1, 4, 2]);
    assert_eq!(ranking.scores(), [-0.2, 0.1, 2.0, 1.0, -1.0, 0.5]);
}

#[test]
fn weights_that_differ_by_rounding_keep_the_order_of_the_genes() {
    for count in 0..40 {
        let weights =
            |genes: &[usize]| genes.iter().map(|&gene| 1.0 + gene as f64 * 1e-13).collect();
        let ranking = eliminate(count, |genes| Ok::<_, Error>(weights(genes))).unwrap();
        assert!(ranking.genes().iter().copied().eq(0..count));
    }
}

#[test]
fn bad_weights_are_an_error() {
    assert!(matches!(eliminate(3, |_| Ok(vec![1.0])), Err(Error::Mismatch(_))));
    assert_eq!(eliminate(2, |_| Ok(vec![1.0, f64::NAN])), Err(Error::NotFinite { gene: 1 }));
    assert_eq!(eliminate(2, |_| Err(Error::TooFewClasses)), Err(Error::TooFewClasses));
}
