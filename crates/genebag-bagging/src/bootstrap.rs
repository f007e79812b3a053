use genebag_core::{Draws, Labels, Seed};

use crate::{Bags, Error};

/// Two classes are both drawn at least half of the time, so only many tiny classes use these up.
const ATTEMPTS: usize = 100;

/// How bags are drawn: whole groups, with replacement, as many as there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bootstrap {
    bags: usize,
    /// The number of the first bag, which names its draws.
    first: usize,
    balanced: bool,
}

impl Bootstrap {
    /// Uniform draws for the given number of bags, which may be 0.
    pub const fn new(bags: usize) -> Self {
        Self { bags, first: 0, balanced: false }
    }

    /// Whether to draw the same number of groups for each class, which helps a rare class.
    #[must_use]
    pub const fn balanced(self, balanced: bool) -> Self {
        Self { balanced, ..self }
    }

    /// The same bags in batches of up to `size`, so that they need not all be in memory at once.
    /// No bags make one empty batch.
    ///
    /// ```
    /// use genebag_bagging::Bootstrap;
    /// use genebag_core::{Labels, Seed};
    ///
    /// let labels = Labels::from_positive(&[true, false, true, false]);
    /// let whole = Bootstrap::new(5).draw(&labels, Seed::new(1))?;
    /// let last = Bootstrap::new(5).batches(2).last().unwrap().draw(&labels, Seed::new(1))?;
    /// assert!(last.iter().eq(whole.iter().skip(4)));
    /// # Ok::<(), genebag_bagging::Error>(())
    /// ```
    pub fn batches(self, size: usize) -> impl ExactSizeIterator<Item = Self> {
        let size = size.max(1);
        (0..self.bags.max(1)).step_by(size).map(move |start| Self {
            bags: size.min(self.bags - start),
            first: self.first + start,
            ..self
        })
    }

    /// Draws the bags. A bag does not depend on how many others there are.
    ///
    /// A bag that lacks a class is drawn again. Where 100 tries do not give one with every class,
    /// the bag takes one group of each class and draws the rest uniformly.
    ///
    /// # Errors
    /// If bags are asked for and a class has no sample, or they do not fit in memory.
    pub fn draw(&self, labels: &Labels, seed: Seed) -> Result<Bags, Error> {
        let (bags, samples) = (self.bags, labels.len());
        let mut counts = Vec::new();
        if bags == 0 {
            return Ok(Bags::new(bags, samples, counts));
        }
        let strata = strata(labels)?;
        counts
            .try_reserve_exact(bags.saturating_mul(samples))
            .or(Err(Error::TooManyBags { bags, samples }))?;
        let mut drawn = vec![0; labels.group_count()];
        for bag in self.first..self.first + bags {
            let mut draws = seed.child("bag", bag).draws();
            if self.balanced {
                let each = (drawn.len() / strata.len()).max(1);
                draw_from_each(&strata, each, &mut drawn, &mut draws);
            } else {
                draw_with_every_class(&strata, &mut drawn, &mut draws);
            }
            counts.extend(labels.groups().iter().map(|&group| drawn[group]));
        }
        Ok(Bags::new(bags, samples, counts))
    }
}

/// Each class's groups. Classes come in the order of their first samples, which renumbering them
/// leaves alone.
fn strata(labels: &Labels) -> Result<Vec<Vec<usize>>, Error> {
    if labels.is_empty() {
        return Err(Error::NoSamples);
    }
    let mut by_class = labels.class_groups();
    if let Some(class) = by_class.iter().position(Vec::is_empty) {
        return Err(Error::ClassAbsent { class });
    }
    let taken = labels.classes().iter().map(|&class| std::mem::take(&mut by_class[class]));
    Ok(taken.filter(|groups| !groups.is_empty()).collect())
}

fn draw_with_every_class(strata: &[Vec<usize>], drawn: &mut [u32], draws: &mut Draws) {
    for _ in 0..ATTEMPTS {
        drawn.fill(0);
        add_uniformly(drawn.len(), drawn, draws);
        if strata.iter().all(|groups| groups.iter().any(|&group| drawn[group] > 0)) {
            return;
        }
    }
    draw_from_each(strata, 1, drawn, draws);
    add_uniformly(drawn.len().saturating_sub(strata.len()), drawn, draws);
}

fn draw_from_each(strata: &[Vec<usize>], each: usize, drawn: &mut [u32], draws: &mut Draws) {
    drawn.fill(0);
    for groups in strata {
        for _ in 0..each {
            drawn[groups[draws.below(groups.len())]] += 1;
        }
    }
}

fn add_uniformly(count: usize, drawn: &mut [u32], draws: &mut Draws) {
    for _ in 0..count {
        drawn[draws.below(drawn.len())] += 1;
    }
}
