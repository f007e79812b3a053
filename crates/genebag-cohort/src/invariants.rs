//! What holds for every cohort that the constructor makes, and may not once a field is changed.

use std::collections::HashMap;

use genebag_core::{counted, quoted, some_quoted};

use crate::classes::group_names;
use crate::cohort::{Cohort, check_data};
use crate::design::check_paired;
use crate::error::Error;
use crate::ids::repeated;
use crate::spelling::fold;

impl Cohort {
    /// Verifies a cohort whose fields may have been changed. It takes one pass over the values.
    ///
    /// # Errors
    /// - If the sizes of the parts differ, or if there are no samples or no genes, or too many.
    /// - If a value is infinite, or if a sample id is empty, repeated or out of order.
    /// - If there are fewer than two classes, or if one lacks a sample or a name of its own.
    /// - If `roles` names a column that is absent, or a positive class or groups that the labels
    ///   do not follow.
    pub fn check(&self) -> Result<(), Error> {
        check_data(&self.dataset, &self.annotations, &self.roles).map_err(Error::Setting)?;
        self.check_order().map_err(Error::Setting)?;
        self.check_classes().map_err(Error::Setting)?;
        self.check_positive().map_err(Error::Setting)?;
        self.check_groups().map_err(Error::Setting)?;
        check_paired(&self.annotations, &self.roles, self.dataset.sample_ids())
            .map_err(Error::Setting)
    }

    fn check_order(&self) -> Result<(), String> {
        for pair in self.dataset.sample_ids().windows(2) {
            if pair[0] > pair[1] {
                let (first, second) = (quoted(&pair[0]), quoted(&pair[1]));
                return Err(changed(&format!("sample {first} stands before {second}")));
            }
        }
        Ok(())
    }

    fn check_classes(&self) -> Result<(), String> {
        let samples = self.dataset.sample_ids().len();
        if self.labels.len() != samples {
            let (labels, samples) =
                (counted(self.labels.len(), "label"), counted(samples, "sample"));
            return Err(changed(&format!("it has {labels} for {samples}")));
        }
        let classes = self.labels.class_count();
        if classes < 2 {
            return Err(changed("it has only one class, and at least two are needed"));
        }
        if self.class_names.len() != classes {
            let names = counted(self.class_names.len(), "name");
            return Err(changed(&format!("it has {names} for {classes} classes")));
        }
        if let Some(name) = repeated(&self.class_names).first() {
            return Err(changed(&format!("two classes are named {}", quoted(name))));
        }
        for (name, size) in self.class_names.iter().zip(self.labels.class_sizes()) {
            if size == 0 {
                return Err(changed(&format!("class {} has no sample", quoted(name))));
            }
        }
        Ok(())
    }

    fn check_positive(&self) -> Result<(), String> {
        let Some(positive) = &self.roles.positive else { return Ok(()) };
        match &self.class_names[..] {
            [_, second] if fold(second) == fold(positive) => Ok(()),
            names => Err(changed(&format!(
                "the positive class {} is not the second of two among {}",
                quoted(positive),
                some_quoted(names)
            ))),
        }
    }

    /// Splits follow the labels' groups, so a column that they do not follow would protect nothing.
    fn check_groups(&self) -> Result<(), String> {
        let Some(name) = &self.roles.group else { return Ok(()) };
        let (column, ids) = (self.annotations.require(name)?, self.dataset.sample_ids());
        let all_samples: Vec<usize> = (0..ids.len()).collect();
        let names = group_names(column, &all_samples, ids)?;
        let mut numbers: HashMap<&str, usize> = HashMap::new();
        for (group, &number) in names.into_iter().zip(self.labels.groups()) {
            if *numbers.entry(group).or_insert(number) != number {
                let (group, column) = (quoted(group), quoted(column.name()));
                return Err(changed(&format!("its labels part group {group} of column {column}")));
            }
        }
        Ok(())
    }
}

fn changed(problem: &str) -> String {
    format!("the cohort was changed after it was made: {problem}; make it again with `Cohort::new`")
}
