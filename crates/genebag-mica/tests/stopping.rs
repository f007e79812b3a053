//! The wavelet filter ends on request, and is otherwise what it would be without a flag.

use genebag_core::{Matrix, Seed, Stop, Stopped};
use genebag_mica::{Error, Mica};

#[test]
fn the_filter_heeds_the_flag() {
    let mut draws = Seed::new(1).draws();
    let x = Matrix::from_fn(6, 300, |_, _| draws.normal());
    let (filter, stop) = (Mica::new().fit_filter(&x).unwrap(), Stop::new());
    assert_eq!(Mica::new().fit_filter_until(&x, &stop).unwrap(), filter);
    assert_eq!(filter.apply_until(&x, &stop), filter.apply(&x));

    stop.request();
    assert_eq!(Mica::new().fit_filter_until(&x, &stop), Err(Error::Stopped(Stopped)));
    assert_eq!(filter.apply_until(&x, &stop), Err(Error::Stopped(Stopped)));
}
