use genebag_core::{FreeMemory, Need, Note, Shortage};

use super::summary::{summing_up, totals};
use super::unit::LargestUnit;
use crate::plan::{Profile, Unit};
use crate::{Error, Plan};

/// How many of the `units` the current pool can work on at a time, with a note if memory cuts that.
///
/// The other threads still help within those splits. `records` is what their journal will hold.
pub(crate) fn units_at_a_time(
    plan: &Plan,
    units: &[Unit],
    records: Need,
    free: &FreeMemory,
) -> Result<(usize, Option<Note>), Error> {
    let threads = rayon::current_num_threads();
    let wanted = threads.min(units.len());
    let (mut allowed, mut note) = (wanted, None);
    for units in units.chunk_by(|one, next| one.profile == next.profile) {
        let profile = &plan.profiles[units[0].profile];
        let largest = LargestUnit::of(profile, units);
        free.check("one split", threads, |threads| records + largest.memory(threads))
            .map_err(|shortage| refusal(profile, shortage))?;

        let together =
            |count: usize| records + largest.memory(threads.div_ceil(count)) * count as f64;
        let fitting = (2..=wanted).take_while(|&count| free.holds(together(count), threads));
        let fitting = fitting.last().unwrap_or(1);
        if fitting < allowed {
            allowed = fitting;
            let text = format!(
                "a split of {} needs about {} of memory and {}, so only {allowed} of the {threads} \
                 threads will take a split at a time; the results are the same",
                profile.name(),
                largest.memory(1),
                free.in_words(threads),
            );
            note = Some(Note::info(text).with_kind("fewer-threads"));
        }
    }
    Ok((allowed, note))
}

/// Refuses a plan whose results could not be summed up and reported.
pub(crate) fn check_summary(plan: &Plan, records: Need, free: &FreeMemory) -> Result<(), Error> {
    let mut earlier = records;
    for profile in plan.profiles.iter() {
        earlier = earlier + totals(profile, plan.study.permutations);
        let need = |threads| earlier + summing_up(profile, threads);
        free.check("summing up the results", rayon::current_num_threads(), need)
            .map_err(|shortage| refusal(profile, shortage))?;
    }
    Ok(())
}

fn refusal(profile: &Profile, shortage: Shortage) -> Error {
    Error::Pipeline { place: profile.name().into(), cause: shortage.into() }
}

impl Plan {
    /// The most memory that running this plan on one thread takes beside its data.
    #[doc(hidden)]
    pub fn memory(&self) -> Need {
        let (mut peak, mut kept) = (Need::default(), Need::default());
        for units in self.units().chunk_by(|one, next| one.profile == next.profile) {
            let profile = &self.profiles[units[0].profile];
            kept = kept + totals(profile, self.study.permutations);
            peak = peak.max(LargestUnit::of(profile, units).memory(1));
            peak = peak.max(kept + summing_up(profile, 1));
        }
        peak
    }
}

#[cfg(test)]
mod tests {
    use genebag_cohort::Cohort;
    use genebag_core::{Dataset, Matrix};

    use super::*;
    use crate::Study;
    use crate::run::memory::records;

    /// A split has a Gram matrix of 40 MB.
    fn plan(permutations: usize) -> Plan {
        let ids = |count| (0..count).map(|number| format!("id{number}")).collect();
        let values = Matrix::from_fn(2500, 2, |sample, gene| (sample * gene % 7) as f64);
        let labels: Vec<&str> = (0..2500).map(|sample| ["a", "b"][sample % 2]).collect();
        let cohort = Cohort::from_labels(Dataset::new(ids(2500), ids(2), values).unwrap(), &labels);
        let mut study = Study::new(Vec::new());
        study.permutations = permutations;
        Plan::from_cohorts(&study, [cohort.unwrap()]).unwrap()
    }

    fn machine_with(bytes: f64) -> FreeMemory {
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir(root.path().join("proc")).unwrap();
        let text = format!("MemAvailable: {:.0} kB", bytes / 1024.0);
        std::fs::write(root.path().join("proc/meminfo"), text).unwrap();
        FreeMemory::under(root.path())
    }

    #[test]
    fn as_many_splits_run_as_fit() {
        let plan = plan(0);
        let units = plan.units();
        let one = LargestUnit::of(&plan.profiles[0], &units).memory(1).in_bytes() as f64;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        let with_room_for = |splits: f64, units: &[Unit]| {
            pool.install(|| {
                units_at_a_time(&plan, units, Need::default(), &machine_with(splits * one))
            })
        };
        assert_eq!(with_room_for(4.5, &units).unwrap(), (4, None));
        assert_eq!(with_room_for(2.5, &units[..2]).unwrap(), (2, None));
        assert_eq!(with_room_for(0.1, &[]).unwrap(), (0, None));
        let (count, note) = with_room_for(2.5, &units).unwrap();
        assert!(count == 2 && note.unwrap().text().contains("only 2 of the 4 threads"));
        let refusal = |splits| with_room_for(splits, &units).unwrap_err().to_string();
        assert!(refusal(1.1).ends_with("pass --threads 2"), "{}", refusal(1.1));
        assert!(refusal(0.9).contains("--method dlda"));
    }

    #[test]
    fn results_that_cannot_be_summed_up_are_refused() {
        let free = machine_with(5e8);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let check = |plan: &Plan, records| pool.install(|| check_summary(plan, records, &free));
        let (some, many) = (plan(400_000), plan(1_000_000));
        let refusal = check(&many, Need::default()).unwrap_err();
        assert!(refusal.to_string().contains("fewer --permutations"));
        assert!(check(&some, Need::default()).is_ok());
        assert!(check(&some, records(&some)).is_err());
    }
}
