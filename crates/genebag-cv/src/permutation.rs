use genebag_core::{Labels, Seed};

/// The labels as they might be if they had nothing to do with the samples. Groups are kept.
///
/// Groups that have one label exchange their labels as wholes. In a group with several labels, such
/// as a patient's tumour and normal tissue, the samples exchange theirs within the group. Each
/// class keeps its number of groups.
pub fn permuted(labels: &Labels, seed: Seed) -> Labels {
    let mut draws = seed.draws();
    let mut classes = labels.classes().to_vec();
    let (uniform, mixed): (Vec<_>, Vec<_>) = labels
        .group_members()
        .into_iter()
        .partition(|members| members.iter().all(|&sample| classes[sample] == classes[members[0]]));

    let mut dealt: Vec<usize> = uniform.iter().map(|members| classes[members[0]]).collect();
    draws.shuffle(&mut dealt);
    for (members, class) in uniform.iter().zip(dealt) {
        for &sample in members {
            classes[sample] = class;
        }
    }
    for members in mixed {
        let mut dealt: Vec<usize> = members.iter().map(|&sample| classes[sample]).collect();
        draws.shuffle(&mut dealt);
        for (sample, class) in members.into_iter().zip(dealt) {
            classes[sample] = class;
        }
    }
    Labels::new(classes, labels.class_count())
        .and_then(|permuted| permuted.with_groups(labels.groups()))
        .expect("rearranging valid labels leaves them valid")
}
