use genebag_core::{Measure, Undefined};

/// How often each class was called as each class. With two classes, class 1 is the positive one.
///
/// Every measure is undefined while there are no calls, and after a class out of range was added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Confusion {
    class_count: usize,
    counts: Vec<usize>,
    mismatched: bool,
}

impl Confusion {
    /// An empty table.
    pub fn new(class_count: usize) -> Self {
        Self { class_count, counts: vec![0; class_count * class_count], mismatched: false }
    }

    /// Counts one call.
    #[inline]
    pub fn add(&mut self, truth: usize, call: usize) {
        match self.cell(truth, call) {
            Some(cell) => self.counts[cell] += 1,
            None => self.mismatched = true,
        }
    }

    /// Counts the calls of `other`, which must have the same classes for a measure to be defined.
    pub fn merge(&mut self, other: &Self) {
        self.mismatched |= other.mismatched || other.class_count != self.class_count;
        if other.class_count == self.class_count {
            for (count, more) in self.counts.iter_mut().zip(&other.counts) {
                *count += more;
            }
        }
    }

    /// Empties the table.
    pub fn clear(&mut self) {
        self.counts.fill(0);
        self.mismatched = false;
    }

    /// How often a sample of class `truth` was called `call`.
    pub fn count(&self, truth: usize, call: usize) -> usize {
        self.cell(truth, call).map_or(0, |cell| self.counts[cell])
    }

    /// The number of classes.
    pub fn class_count(&self) -> usize {
        self.class_count
    }

    /// The number of calls.
    pub fn total(&self) -> usize {
        self.counts.iter().sum()
    }

    /// The share of calls that are right.
    ///
    /// # Errors
    /// If there are no calls.
    pub fn success(&self) -> Measure {
        Ok(self.sum(|class| self.count(class, class) as f64) / self.checked_total()?)
    }

    /// The share of a class's samples that are called right.
    ///
    /// # Errors
    /// If the class has no sample.
    pub fn recall(&self, class: usize) -> Measure {
        self.checked_total()?;
        let size = self.size(class);
        if size == 0.0 {
            return Err(Undefined::because("a class has no test sample"));
        }
        Ok(self.count(class, class) as f64 / size)
    }

    /// The recall of the positive class.
    ///
    /// # Errors
    /// If it has no sample, or there are not two classes.
    pub fn sensitivity(&self) -> Measure {
        self.recall_of_two(1)
    }

    /// The recall of the negative class.
    ///
    /// # Errors
    /// If it has no sample, or there are not two classes.
    pub fn specificity(&self) -> Measure {
        self.recall_of_two(0)
    }

    /// The mean of the classes' recalls.
    ///
    /// # Errors
    /// If a class has no sample.
    pub fn balanced_accuracy(&self) -> Measure {
        self.checked_total()?;
        let recalls: Measure = (0..self.class_count).map(|class| self.recall(class)).sum();
        Ok(recalls? / self.class_count as f64)
    }

    /// Matthews' correlation coefficient, in its form for any number of classes.
    ///
    /// # Errors
    /// If all samples, or all calls, are of one class.
    pub fn mcc(&self) -> Measure {
        let total = self.checked_total()?;
        let truth_spread = total * total - self.sum(|class| self.size(class).powi(2));
        let call_spread = total * total - self.sum(|class| self.calls(class).powi(2));
        if truth_spread == 0.0 {
            return Err(Undefined::because("the test samples are all of one class"));
        }
        if call_spread == 0.0 {
            return Err(Undefined::because("all samples are called as one class"));
        }
        let right = self.sum(|class| self.count(class, class) as f64);
        Ok((right * total - self.chance_pairs()) / (truth_spread * call_spread).sqrt())
    }

    /// The success of always calling the largest class.
    ///
    /// # Errors
    /// If there are no calls.
    pub fn majority_success(&self) -> Measure {
        let largest = (0..self.class_count).map(|class| self.size(class)).fold(0.0, f64::max);
        Ok(largest / self.checked_total()?)
    }

    /// The error rate that these calls would have if they were dealt to the samples at random.
    ///
    /// # Errors
    /// If there are no calls.
    pub fn no_information_error(&self) -> Measure {
        Ok(1.0 - self.chance_pairs() / self.checked_total()?.powi(2))
    }

    #[inline]
    fn cell(&self, truth: usize, call: usize) -> Option<usize> {
        (truth.max(call) < self.class_count).then(|| truth * self.class_count + call)
    }

    fn checked_total(&self) -> Measure {
        match self.total() {
            _ if self.mismatched => Err(Undefined::because("a call or a label is no known class")),
            0 => Err(Undefined::because("no sample was tested")),
            total => Ok(total as f64),
        }
    }

    fn recall_of_two(&self, class: usize) -> Measure {
        if self.class_count != 2 {
            return Err(Undefined::because("defined for two classes only"));
        }
        self.recall(class)
    }

    fn sum(&self, term: impl Fn(usize) -> f64) -> f64 {
        (0..self.class_count).map(term).sum()
    }

    fn size(&self, class: usize) -> f64 {
        self.sum(|call| self.count(class, call) as f64)
    }

    fn calls(&self, class: usize) -> f64 {
        self.sum(|truth| self.count(truth, class) as f64)
    }

    /// Of all pairs of a sample and a call, those that agree.
    fn chance_pairs(&self) -> f64 {
        self.sum(|class| self.size(class) * self.calls(class))
    }
}
