use std::collections::HashMap;
use std::hash::Hash;

use crate::Error;

/// Each sample's class, and the group (such as a patient) that it must stay with.
///
/// Classes count from 0. With two classes, class 1 is the positive one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labels {
    classes: Vec<usize>,
    class_count: usize,
    groups: Vec<usize>,
}

impl Labels {
    /// Each sample is a group of its own.
    ///
    /// # Errors
    /// If a class is not below `class_count`.
    pub fn new(classes: Vec<usize>, class_count: usize) -> Result<Self, Error> {
        Error::check_indices("class", &classes, class_count)?;
        Ok(Self { groups: (0..classes.len()).collect(), classes, class_count })
    }

    /// Two classes: `true` is the positive one.
    pub fn from_positive(positive: &[bool]) -> Self {
        Self {
            classes: positive.iter().map(|&is| usize::from(is)).collect(),
            class_count: 2,
            groups: (0..positive.len()).collect(),
        }
    }

    /// Puts samples with equal keys in one group.
    ///
    /// # Errors
    /// If there is not one key for each sample.
    pub fn with_groups(mut self, keys: &[impl Eq + Hash]) -> Result<Self, Error> {
        Error::check_size("groups", self.len(), keys.len())?;
        self.groups = numbered(keys.iter());
        Ok(self)
    }

    /// The number of samples.
    pub fn len(&self) -> usize {
        self.classes.len()
    }

    /// Whether there are no samples.
    pub fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }

    /// Each sample's class.
    pub fn classes(&self) -> &[usize] {
        &self.classes
    }

    /// The number of classes, including any that have no sample here.
    pub fn class_count(&self) -> usize {
        self.class_count
    }

    /// The number of samples in each class.
    pub fn class_sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.class_count];
        for &class in &self.classes {
            sizes[class] += 1;
        }
        sizes
    }

    /// For each sample, whether it belongs to `class`.
    pub fn is_class(&self, class: usize) -> Vec<bool> {
        self.classes.iter().map(|&own| own == class).collect()
    }

    /// Each sample's group. Groups count from 0 in the order of their first samples.
    pub fn groups(&self) -> &[usize] {
        &self.groups
    }

    /// The number of groups, which are the independent units.
    pub fn group_count(&self) -> usize {
        self.groups.iter().max().map_or(0, |last| last + 1)
    }

    /// The samples of each group.
    pub fn group_members(&self) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.group_count()];
        for (sample, &group) in self.groups.iter().enumerate() {
            members[group].push(sample);
        }
        members
    }

    /// For each class, the groups that hold a sample of it, in rising order.
    pub fn class_groups(&self) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.class_count];
        for (&class, &group) in self.classes.iter().zip(&self.groups) {
            groups[class].push(group);
        }
        for list in &mut groups {
            list.sort_unstable();
            list.dedup();
        }
        groups
    }

    /// The labels of the given samples, in that order.
    ///
    /// # Errors
    /// If an index is out of range.
    pub fn pick(&self, samples: &[usize]) -> Result<Self, Error> {
        Error::check_indices("sample", samples, self.len())?;
        Ok(Self {
            classes: samples.iter().map(|&sample| self.classes[sample]).collect(),
            class_count: self.class_count,
            groups: numbered(samples.iter().map(|&sample| self.groups[sample])),
        })
    }
}

fn numbered<K: Eq + Hash>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut numbers = HashMap::new();
    keys.map(|key| {
        let next = numbers.len();
        *numbers.entry(key).or_insert(next)
    })
    .collect()
}
