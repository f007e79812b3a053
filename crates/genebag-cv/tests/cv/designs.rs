use genebag_core::{Labels, Seed};

/// Classes of the given sizes, in random order and without groups.
pub(crate) fn sized(sizes: &[usize]) -> Labels {
    let mut classes: Vec<usize> =
        sizes.iter().enumerate().flat_map(|(class, &size)| vec![class; size]).collect();
    Seed::new(0).draws().shuffle(&mut classes);
    Labels::new(classes, sizes.len()).unwrap()
}

pub(crate) fn grouped(classes: &[usize], groups: &[usize]) -> Labels {
    let class_count = classes.iter().max().unwrap() + 1;
    Labels::new(classes.to_vec(), class_count).unwrap().with_groups(groups).unwrap()
}

/// Two to four classes, in groups of unequal sizes that may mix them.
pub(crate) fn random(case: u64) -> Labels {
    let mut draws = Seed::new(case).draws();
    let (class_count, largest, mixed) = (2 + draws.below(3), 1 + draws.below(5), draws.below(2));
    let mut samples = Vec::new();
    for group in 0..3 * class_count + draws.below(15) {
        samples.push((group % class_count, group));
        for _ in 0..draws.below(largest) {
            samples.push(((group + mixed * draws.below(class_count)) % class_count, group));
        }
    }
    draws.shuffle(&mut samples);
    let (classes, groups): (Vec<_>, Vec<_>) = samples.into_iter().unzip();
    grouped(&classes, &groups)
}

/// The same labels with the classes numbered backwards.
pub(crate) fn renumbered(labels: &Labels) -> Labels {
    let classes: Vec<_> = labels.classes().iter().map(|c| labels.class_count() - 1 - c).collect();
    grouped(&classes, labels.groups())
}
