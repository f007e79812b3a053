//! Designs in which each patient gives samples of several classes, such as before and after treatment.

use genebag_core::{Labels, Note, counted, quoted, some_quoted};

use crate::annotations::Annotations;
use crate::classes::group_names;
use crate::column::Column;
use crate::roles::Roles;

/// Fewer groups of several classes make no design.
const FEWEST_PAIRS: usize = 3;

/// Each sample's group as a number. Every sample must have a group, and share it with another.
#[doc(hidden)]
pub fn paired_groups(column: &Column, ids: &[String]) -> Result<Vec<usize>, String> {
    let names = group_names(column, &Vec::from_iter(0..ids.len()), ids)?;
    let levels = column.levels();
    let alone: Vec<&str> =
        levels.iter().filter(|level| level.1 == 1).map(|level| level.0).collect();
    if !alone.is_empty() {
        return Err(format!(
            "--paired compares a sample with the others of its group, and column {} has {} of one \
             sample: {}; add their other samples, or leave each out, as with --where {}",
            quoted(column.name()),
            counted(alone.len(), "group"),
            some_quoted(&alone),
            quoted(&format!("{}!={}", column.name(), alone[0])).replace('`', "'")
        ));
    }
    let labels = Labels::from_positive(&vec![false; ids.len()]).with_groups(&names);
    Ok(labels.map_err(|error| error.to_string())?.groups().to_vec())
}

pub(crate) fn check_paired(
    annotations: &Annotations,
    roles: &Roles,
    ids: &[String],
) -> Result<(), String> {
    match &roles.group {
        _ if !roles.paired => Ok(()),
        Some(name) => paired_groups(annotations.require(name)?, ids).map(drop),
        None => {
            Err("--paired needs each sample's group; name the column of patients with --group, \
                     or find them in the ids with --group-pattern"
                .into())
        }
    }
}

/// Names `--paired` where it suits the design, and warns where it is given and does not.
pub(crate) fn design_note(labels: &Labels, roles: &Roles) -> Option<Note> {
    let column = quoted(roles.group.as_ref()?);
    let (groups, classes) = (labels.group_members(), labels.classes());
    let is_mixed = |group: &&Vec<usize>| group.iter().any(|&it| classes[it] != classes[group[0]]);
    let (mixed, all) = (groups.iter().filter(is_mixed).count(), groups.len());
    if roles.paired {
        return (mixed < all).then(|| {
            let text = format!(
                "{} of the {all} groups in column {column} hold one class only, and --paired \
                 subtracts whatever marks that class from their samples; leave those groups out \
                 with --where, or leave out --paired",
                all - mixed
            );
            Note::warning(text).with_kind("unpaired-groups")
        });
    }
    // Larger groups are sites or batches, and no patients.
    let are_small = labels.len() <= 3 * labels.class_count() * all;
    (mixed >= FEWEST_PAIRS && 2 * mixed > all && are_small).then(|| {
        let proviso = match groups.iter().any(|group| group.len() == 1) {
            true => ", once the groups of one sample are left out",
            false => "",
        };
        let text = format!(
            "the design is paired: {mixed} of the {all} groups in column {column} hold several \
             classes. If new samples will come in such groups too, --paired compares them within \
             each group, which can be far more accurate{proviso}"
        );
        Note::info(text).with_kind("paired-design")
    })
}
