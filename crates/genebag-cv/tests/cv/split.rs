use genebag_cv::{Error, Split, leave_one_level_out};

use crate::designs::grouped;

#[test]
fn check_names_each_fault() {
    let labels = grouped(&[0, 0, 0, 1, 1], &[0, 0, 1, 2, 3]);
    let check = |train: &[_], test: &[_]| Split::new(0, train.into(), test.into()).check(&labels);
    assert_eq!(check(&[3, 0, 1, 3], &[4, 2]), Ok(()));
    assert_eq!(check(&[0, 3], &[]), Err(Error::EmptyTest));
    assert_eq!(check(&[3, 2], &[2]), Err(Error::SampleOnBothSides { sample: 2 }));
    assert_eq!(check(&[0, 3], &[1]), Err(Error::GroupOnBothSides { sample: 1 }));
    assert_eq!(check(&[0, 2], &[3]), Err(Error::ClassAbsent { class: 1 }));
    assert_eq!(check(&[0, 3], &[4, 2, 4]), Err(Error::RepeatedTestSample { sample: 4 }));
    assert!(matches!(check(&[0, 5], &[2]), Err(Error::Mismatch(_))));
    assert!(matches!(check(&[0, 3], &[5]), Err(Error::Mismatch(_))));
}

#[test]
fn each_level_is_left_out_in_turn() {
    let expected = [Split::new(0, vec![0, 2], vec![1]), Split::new(0, vec![1], vec![0, 2])];
    assert_eq!(leave_one_level_out(&[usize::MAX, 3, usize::MAX]), expected);
    assert!(leave_one_level_out(&[]).is_empty());
}
