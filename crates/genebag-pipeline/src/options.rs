//! The table of a method's options: those that all learners share, and each learner's own.

use std::ffi::OsStr;

use genebag_core::Note;
use genebag_options::{Opt, Record, find, record};

use crate::batches::ADJUST_BATCH;
use crate::learner::{self, LEARNERS, PrepStage};
use crate::operating_point::THRESHOLD;
use crate::selection::Selection;
use crate::{Error, MethodSettings};

type MethodOpt = Opt<MethodSettings>;

const RARE_CLASSES: &str = "Rare classes";

const SHARED: &[MethodOpt] = &[
    MethodOpt::new("filter", "How genes are ranked [default: golub, or bw for more than two classes]")
        .text("NAME", |settings, name| {
            settings.filter = Some(name.into());
            Ok(())
        })
        .one_of(Selection::filter_names),
    MethodOpt::new("components", "Components that a reduction keeps [default: the method's own]")
        .number("N", |settings, text| {
            let count = text.parse().ok().filter(|&count| count > 0);
            settings.components = Some(count.ok_or("give a whole number from 1")?);
            Ok(())
        }),
    MethodOpt::new("bags", "Bootstrap members of the ensemble; 0 fits the single classifier only [default: 100, or 0 for enet, pam and tsp]")
        .number("N", |settings, text| {
            settings.bags = text.parse().or(Err("give a whole number from 0"))?;
            Ok(())
        }),
    ADJUST_BATCH,
    THRESHOLD.under(RARE_CLASSES),
    MethodOpt::new("class_weights", "Weigh each class the same, whatever its size")
        .switch(|settings, on| settings.class_weights = on)
        .under(RARE_CLASSES),
    MethodOpt::new("balanced_bootstrap", "Draw each bag equally from the classes")
        .switch(|settings, on| settings.balanced_bootstrap = on)
        .under(RARE_CLASSES),
];

impl MethodSettings {
    /// The defaults of the method of this name. One that chooses its own genes has no bags.
    ///
    /// ```
    /// use genebag_pipeline::MethodSettings;
    /// assert_eq!(MethodSettings::of("svm"), MethodSettings::default());
    /// assert_eq!(MethodSettings::of("enet").bags, 0);
    /// ```
    pub fn of(method: &str) -> Self {
        let chooses_genes = learner::named(method).is_some_and(|kind| kind.chooses_genes);
        let usual = Self::default();
        Self { method: method.into(), bags: if chooses_genes { 0 } else { usual.bags }, ..usual }
    }

    /// Sets options as the command does, by its names and in its words, and says which of them have
    /// no effect. A switch takes `true` or `false`.
    ///
    /// ```
    /// let mut settings = genebag_pipeline::MethodSettings::default();
    /// settings.set([("c", "tuned"), ("class-weights", "true")])?;
    /// assert!(settings.tune_c && settings.class_weights);
    /// assert!(settings.set([("bags", "many")]).is_err());
    /// # Ok::<(), genebag_pipeline::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no option of a name, or it does not take the value.
    pub fn set<'a>(
        &mut self,
        options: impl IntoIterator<Item = (&'a str, impl AsRef<OsStr>)>,
    ) -> Result<Vec<Note>, Error> {
        let mut given = Vec::new();
        for (name, value) in options {
            let option = find(&Self::options(), name).map_err(Error::Setting)?;
            self.set_one(option, value.as_ref()).map_err(Error::Setting)?;
            given.push(option);
        }
        let mut notes: Vec<Note> = given.iter().filter_map(|it| (it.caution)(self)).collect();
        notes.dedup();
        Ok(notes)
    }

    /// Every option that [`Self::set`] takes, for the fronts to offer.
    #[doc(hidden)]
    pub fn options() -> Vec<&'static Opt<Self>> {
        let mut table: Vec<&Opt<Self>> = Vec::new();
        for option in SHARED.iter().chain(LEARNERS.iter().flat_map(|kind| kind.options)) {
            if table.iter().all(|known| known.name != option.name) {
                table.push(option);
            }
        }
        table
    }

    /// Whether `adjust_batch` is set, and the method has a use for it.
    #[doc(hidden)]
    pub fn adjusts_batch(&self) -> bool {
        self.further.get(&ADJUST_BATCH) == Some("true")
            && learner::named(&self.method).is_none_or(|kind| kind.reads != PrepStage::Ranks)
    }

    fn set_one(&mut self, option: &Opt<Self>, value: &OsStr) -> Result<(), String> {
        option.apply(self, value)?;
        // `threshold` keeps its own value, since format 1 has `tuned` as `tune_threshold`.
        if !has_field(option) && option.name != THRESHOLD.name {
            self.further.keep(option, &value.to_string_lossy());
        }
        Ok(())
    }

    /// A file that names a method and no bags gets that method's.
    fn fill_in(&mut self, given: &[String]) {
        if !given.iter().any(|field| field == "bags") {
            self.bags = Self::of(&self.method).bags;
        }
    }

    fn set_further(&mut self, name: &str, value: &str) -> Option<Result<(), String>> {
        let option = find(&Self::options(), name).ok().filter(|option| !has_field(option))?;
        Some(self.set_one(option, value.as_ref()))
    }
}

fn has_field(option: &MethodOpt) -> bool {
    MethodSettings::FIELDS.contains(&option.name)
}

record!(MethodSettings {
    "name": name,
    "method": method,
    "filter": filter,
    "genes": genes,
    "gene_list": gene_list,
    "kernel": kernel,
    "c": c,
    "tune_c": tune_c,
    "gamma": gamma,
    "degree": degree,
    "coef0": coef0,
    "bags": bags,
    "balanced_bootstrap": balanced_bootstrap,
    "class_weights": class_weights,
    "tune_threshold": tune_threshold,
    "components": components,
    "variance": variance,
    "mica_levels": mica_levels,
    "mica_finest": mica_finest,
} keep: MethodSettings::set_further, fill_in: MethodSettings::fill_in);
