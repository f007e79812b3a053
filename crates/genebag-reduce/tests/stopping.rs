//! Each reduction ends on request, and otherwise finds what it would without a flag.

use std::fmt::Debug;

use genebag_core::{Matrix, Seed, Stop, Stopped};
use genebag_linalg::gram;
use genebag_reduce::{Components, Error, FastIca, Nmf, Pca};

fn noise(samples: usize, genes: usize) -> Matrix {
    let mut draws = Seed::new(1).draws();
    Matrix::from_fn(samples, genes, |_, _| draws.normal())
}

fn check<T: Debug + PartialEq>(plain: &T, work: impl Fn(&Stop) -> Result<T, Error>) {
    let stop = Stop::new();
    assert_eq!(&work(&stop).unwrap(), plain);
    stop.request();
    assert_eq!(work(&stop), Err(Error::Stopped(Stopped)));
}

#[test]
fn pca_heeds_the_flag() {
    for x in [noise(10, 40), noise(40, 10)] {
        let (pca, gram) = (Pca::fit(&x).unwrap(), gram(&x));
        check(&pca, |stop| Pca::fit_until(&x, stop));
        check(&Pca::fit_with_gram(&x, &gram).unwrap(), |stop| {
            Pca::fit_with_gram_until(&x, &gram, stop)
        });
        let projection = pca.projection(Components::All).unwrap();
        check(&projection.apply(&x).unwrap(), |stop| projection.apply_until(&x, stop));
    }
}

#[test]
fn ica_heeds_the_flag() {
    let (pca, ica) = (Pca::fit(&noise(10, 40)).unwrap(), FastIca::new(Seed::new(2)));
    let plain = ica.fit(&pca, Components::All).unwrap();
    check(&plain, |stop| ica.fit_until(&pca, Components::All, stop));
}

#[test]
fn nmf_heeds_the_flag() {
    let x = noise(10, 40);
    let basis = Nmf::new(3).fit(&x).unwrap();
    check(&basis, |stop| Nmf::new(3).fit_until(&x, stop));
    check(&basis.apply(&x).unwrap(), |stop| basis.apply_until(&x, stop));
}
