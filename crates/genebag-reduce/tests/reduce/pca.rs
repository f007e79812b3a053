use genebag_core::Matrix;
use genebag_linalg::{gram, product};
use genebag_reduce::{Components, Error, Pca, Projection};
use serde::Deserialize;

use crate::{assert_close, noise, peer_cases};

fn both_fits(x: &Matrix) -> [Pca; 2] {
    [Pca::fit(x).unwrap(), Pca::fit_with_gram(x, &gram(x)).unwrap()]
}

fn kept(pca: &Pca, keep: Components) -> usize {
    pca.projection(keep).unwrap().loadings().rows()
}

#[test]
fn variances_coordinates_and_signs_are_those_of_scikit_learn() {
    #[derive(Deserialize)]
    struct Case {
        train: Vec<Vec<f64>>,
        test: Vec<Vec<f64>>,
        variances: Vec<f64>,
        coordinates: Vec<Vec<f64>>,
        count_for_90_percent: usize,
    }
    for case in peer_cases::<Case>("pca") {
        let test = Matrix::from_rows(&case.test).unwrap();
        for pca in both_fits(&Matrix::from_rows(&case.train).unwrap()) {
            assert_close(pca.variances(), &case.variances);
            let coordinates = pca.projection(Components::All).unwrap().apply(&test).unwrap();
            assert_close(coordinates.as_slice(), &case.coordinates.concat());
            assert_eq!(kept(&pca, Components::Variance(0.9)), case.count_for_90_percent);
        }
    }
}

#[test]
fn counts_are_capped_by_the_rank_however_large_the_means() {
    for (samples, genes) in [(15, 700), (60, 8)] {
        let flat = product(&noise(samples, 3, 1), &noise(3, genes, 2)).unwrap();
        let expected = Pca::fit(&flat).unwrap();
        for offset in [0.0, 10.0, 1e3, 1e7] {
            let x = Matrix::from_fn(samples, genes, |sample, gene| flat[(sample, gene)] + offset);
            for pca in both_fits(&x) {
                assert_close(pca.variances(), expected.variances());
                for keep in [Components::All, Components::Count(10), Components::Variance(1.0)] {
                    assert_eq!(kept(&pca, keep), 3);
                }
                assert_eq!(kept(&pca, Components::Count(2)), 2);
                assert_eq!(kept(&pca, Components::Variance(1e-9)), 1);
            }
        }
    }
}

#[test]
fn bad_settings_and_parts_are_errors() {
    let x = noise(4, 6, 1);
    let pca = Pca::fit(&x).unwrap();
    assert_eq!(pca.projection(Components::Count(0)), Err(Error::NoComponents));
    for share in [0.0, -1.0, 90.0, f64::NAN] {
        let projection = pca.projection(Components::Variance(share));
        assert!(matches!(projection, Err(Error::VarianceShare(_))));
    }
    assert!(matches!(Pca::fit_with_gram(&x, &noise(4, 3, 1)), Err(Error::Shape(_))));
    assert!(matches!(Pca::fit_with_gram(&x, &noise(3, 4, 1)), Err(Error::Shape(_))));

    assert!(matches!(Projection::new(vec![0.0; 5], x.clone()), Err(Error::Shape(_))));
    assert_eq!(Projection::new(vec![f64::NAN; 6], x), Err(Error::NotFinite));
    assert_eq!(Projection::new(vec![0.0; 6], Matrix::zeros(0, 6)), Err(Error::NoComponents));
    let infinite = Matrix::from_rows(&[[f64::INFINITY]]).unwrap();
    assert_eq!(Projection::new(vec![0.0], infinite), Err(Error::NotFinite));
}
