use genebag_core::Labels;

use crate::Error;

/// Which samples a classifier learns from, and which it is tested on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Split {
    repeat: usize,
    train: Vec<usize>,
    test: Vec<usize>,
}

impl Split {
    /// Takes sample indices in any order. [`Split::check`] tells whether they make a sound split.
    pub fn new(repeat: usize, mut train: Vec<usize>, mut test: Vec<usize>) -> Self {
        train.sort_unstable();
        test.sort_unstable();
        Self { repeat, train, test }
    }

    /// Tests the samples whose key (a group or a level) is held out, and trains on the others.
    pub(crate) fn holding_out(repeat: usize, keys: &[usize], held: impl Fn(usize) -> bool) -> Self {
        let (test, train) = (0..keys.len()).partition(|&sample| held(keys[sample]));
        Self { repeat, train, test }
    }

    /// The repeat, from 0. No sample is tested twice within one repeat of a [`Scheme`].
    ///
    /// [`Scheme`]: crate::Scheme
    pub fn repeat(&self) -> usize {
        self.repeat
    }

    /// The training samples, rising. A bootstrap split lists a sample as often as it was drawn.
    pub fn train(&self) -> &[usize] {
        &self.train
    }

    /// The test samples, rising.
    pub fn test(&self) -> &[usize] {
        &self.test
    }

    /// Checks that the split can give an honest estimate.
    ///
    /// # Errors
    /// If an index is out of range, the test set is empty or repeats a sample, a sample or a group
    /// is on both sides, or a class has no training sample.
    pub fn check(&self, labels: &Labels) -> Result<(), Error> {
        genebag_core::Error::check_indices("sample", &self.train, labels.len())?;
        genebag_core::Error::check_indices("sample", &self.test, labels.len())?;
        if self.test.is_empty() {
            return Err(Error::EmptyTest);
        }
        if let Some(pair) = self.test.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::RepeatedTestSample { sample: pair[0] });
        }
        let mut trained_groups = vec![false; labels.group_count()];
        let mut trained_classes = vec![false; labels.class_count()];
        for &sample in &self.train {
            trained_groups[labels.groups()[sample]] = true;
            trained_classes[labels.classes()[sample]] = true;
        }
        if let Some(&sample) = self.test.iter().find(|&&s| trained_groups[labels.groups()[s]]) {
            return Err(match self.train.binary_search(&sample) {
                Ok(_) => Error::SampleOnBothSides { sample },
                Err(_) => Error::GroupOnBothSides { sample },
            });
        }
        match trained_classes.iter().position(|trained| !trained) {
            Some(class) => Err(Error::ClassAbsent { class }),
            None => Ok(()),
        }
    }
}

/// One repeat that tests each level in turn, in rising order. A level is a site or a batch.
///
/// `levels` has one entry for each sample. A level can hold a whole class or part of a group, so
/// the splits still need [`Split::check`].
pub fn leave_one_level_out(levels: &[usize]) -> Vec<Split> {
    let mut distinct = levels.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    distinct.into_iter().map(|held| Split::holding_out(0, levels, |level| level == held)).collect()
}
