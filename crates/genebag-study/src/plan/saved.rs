//! The study that a run saves. It gives the same run again, and is safe to edit.
//!
//! What was chosen for the data is written out and marked, so a later release runs it the same way.
//! What only follows from other settings is left open, so that it follows an edit of those.

use genebag_io::profile_name;

use super::choice::Choice;
use super::resolve::Plan;
use crate::Study;
use crate::settings::Chosen;

impl Plan {
    pub(crate) fn study_to_save(&self) -> (Study, Chosen) {
        let (asked, resolved) = (&self.asked, &self.study);
        let mut saved = resolved.clone();
        saved.reference.clone_from(&asked.reference);
        saved.methods.clone_from(&asked.methods);
        for (index, profile) in saved.profiles.iter_mut().enumerate() {
            if asked.profiles.get(index).is_none_or(|given| given.cv.is_none()) {
                profile.cv = None;
            }
        }

        let (mut chosen, mut given) = (Chosen::default(), Vec::new());
        for choice in (0..saved.profiles.len()).flat_map(|index| Choice::all_for(index, asked)) {
            let Some(value) = choice.value(resolved) else { continue };
            if choice.value(asked).is_some() && choice.saved_value(asked).is_none() {
                given.push(choice);
                continue;
            }
            choice.set(&mut saved, Some(value));
            if would_be_chosen_again(choice, resolved) {
                chosen.insert(choice.field(), value);
            }
        }
        // A mark does not say whose value it is, and must not be taken for that of a given one.
        for choice in given {
            chosen.remove(choice.field(), choice.value(&saved).unwrap_or_default());
        }
        (saved, chosen)
    }
}

/// A profile is named after the path that was given. The saved path has every link followed.
fn would_be_chosen_again(choice: Choice, resolved: &Study) -> bool {
    let Choice::Name(index) = choice else { return true };
    let profile = &resolved.profiles[index];
    if !profile.further_matrices.is_empty() {
        return profile.name == Some(profile.default_name());
    }
    let file = profile.matrix.canonicalize().unwrap_or_default();
    profile.name == Some(profile_name(&file))
}
