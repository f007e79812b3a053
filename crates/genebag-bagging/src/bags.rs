use crate::Decision;

/// Bootstrap samples of one training set, each as the number of times that every sample was drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bags {
    bags: usize,
    samples: usize,
    counts: Vec<u32>,
}

impl Bags {
    pub(crate) fn new(bags: usize, samples: usize, counts: Vec<u32>) -> Self {
        Self { bags, samples, counts }
    }

    /// The number of bags.
    pub fn len(&self) -> usize {
        self.bags
    }

    /// Whether there are no bags.
    pub fn is_empty(&self) -> bool {
        self.bags == 0
    }

    /// Each bag's counts, one for each sample.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        (0..self.bags).map(|bag| &self.counts[bag * self.samples..][..self.samples])
    }

    /// Fits one member on each bag's counts. What the fits share, the closure can borrow.
    ///
    /// # Errors
    /// The learner's first error.
    pub fn fit<M, E>(
        &self,
        mut learner: impl FnMut(&[u32]) -> Result<M, E>,
    ) -> Result<Ensemble<M>, E> {
        let mut members = Vec::with_capacity(self.bags);
        for counts in self.iter() {
            members.push(learner(counts)?);
        }
        Ok(Ensemble { members })
    }
}

/// One fitted classifier for each bag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ensemble<M> {
    members: Vec<M>,
}

impl<M> Ensemble<M> {
    /// The members, in the order of their bags.
    pub fn members(&self) -> &[M] {
        &self.members
    }

    /// Combines the scores that the members give one sample. `None` if there are no members.
    pub fn decide(&self, score: impl FnMut(&M) -> f64) -> Option<Decision> {
        Decision::from_scores(&self.members.iter().map(score).collect::<Vec<_>>())
    }
}
