use genebag_core::Labels;

use crate::Error;

/// How often a draw is tried before groups of mixed classes are taken to allow no valid split.
pub(crate) const ATTEMPTS: usize = 1000;

/// The most folds that the labels allow: the number of independent units in the smallest class.
pub fn possible_folds(labels: &Labels) -> usize {
    labels.class_groups().iter().map(Vec::len).min().unwrap_or(0)
}

/// The groups, which are the units that a split moves, with what each holds of each class.
pub(crate) struct Units<'a> {
    pub(crate) labels: &'a Labels,
    /// For each group, its classes in the order of their first samples.
    pub(crate) parts: Vec<Vec<Part>>,
    pub(crate) class_sizes: Vec<usize>,
    pub(crate) class_units: Vec<usize>,
    first_samples: Vec<usize>,
}

/// The samples of one class within one group.
pub(crate) struct Part {
    pub(crate) class: usize,
    pub(crate) size: usize,
}

impl<'a> Units<'a> {
    pub(crate) fn of(labels: &'a Labels) -> Self {
        let mut parts: Vec<Vec<Part>> = (0..labels.group_count()).map(|_| Vec::new()).collect();
        let mut class_units = vec![0; labels.class_count()];
        let mut first_samples = vec![usize::MAX; labels.class_count()];
        for (sample, (&class, &group)) in labels.classes().iter().zip(labels.groups()).enumerate() {
            first_samples[class] = first_samples[class].min(sample);
            if let Some(part) = parts[group].iter_mut().find(|part| part.class == class) {
                part.size += 1;
            } else {
                parts[group].push(Part { class, size: 1 });
                class_units[class] += 1;
            }
        }
        Self { labels, parts, class_sizes: labels.class_sizes(), class_units, first_samples }
    }

    pub(crate) fn len(&self) -> usize {
        self.parts.len()
    }

    pub(crate) fn size(&self, group: usize) -> usize {
        self.parts[group].iter().map(|part| part.size).sum()
    }

    /// Names a group's class by its first sample, which renumbering the classes leaves alone.
    /// Groups of mixed classes share the stratum `None`.
    pub(crate) fn stratum(&self, group: usize) -> Option<usize> {
        match &self.parts[group][..] {
            [only] => Some(self.first_samples[only.class]),
            _ => None,
        }
    }

    /// Checks that every class has `needed` units, and otherwise names the smallest.
    pub(crate) fn require(&self, needed: usize) -> Result<(), Error> {
        match self.class_units.iter().enumerate().min_by_key(|&(_, units)| units) {
            Some((class, &units)) if units < needed => {
                Err(Error::ClassTooSmall { class, units, needed })
            }
            Some(_) => Ok(()),
            None => Err(Error::EmptyTest),
        }
    }
}
