use super::profile::Profile;
use crate::Study;

const AUTO: &str = "auto";

/// A setting that is chosen for the data if a study leaves it open. The numbers are the places of
/// its profile or method.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Name(usize),
    Positive(usize),
    Prep(usize),
    /// The study's own `cv`.
    Scheme,
    Filter(usize),
    Genes(usize),
}

impl Choice {
    /// Those that bear on one profile.
    pub(super) fn all_for(profile: usize, study: &Study) -> Vec<Self> {
        let mut choices = vec![Self::Name(profile), Self::Positive(profile), Self::Prep(profile)];
        if study.profiles.get(profile).is_none_or(|settings| settings.cv.is_none()) {
            choices.push(Self::Scheme);
        }
        for method in 0..study.methods.len() {
            choices.extend([Self::Filter(method), Self::Genes(method)]);
        }
        choices
    }

    pub(super) fn field(self) -> &'static str {
        match self {
            Self::Name(_) => "name",
            Self::Positive(_) => "positive",
            Self::Prep(_) => "prep",
            Self::Scheme => "cv",
            Self::Filter(_) => "filter",
            Self::Genes(_) => "genes",
        }
    }

    /// `None` if the study leaves it open.
    pub(super) fn value(self, study: &Study) -> Option<&str> {
        match self {
            Self::Name(at) => study.profiles.get(at)?.name.as_deref(),
            Self::Positive(at) => study.profiles.get(at)?.positive.as_deref(),
            Self::Prep(at) => Some(&*study.profiles.get(at)?.prep)
                .filter(|steps| !steps.trim().eq_ignore_ascii_case(AUTO)),
            Self::Scheme => study.cv.as_deref(),
            Self::Filter(at) => study.methods[at].filter.as_deref(),
            Self::Genes(at) => study.methods[at].genes.as_deref(),
        }
    }

    /// The value, if it was chosen for the data of the run that saved the study.
    pub(super) fn saved_value(self, study: &Study) -> Option<&str> {
        self.value(study).filter(|value| study.origin.chosen.has(self.field(), value))
    }

    /// The value that a profile runs with.
    pub(super) fn value_in(self, profile: &Profile) -> Option<&str> {
        match self {
            Self::Name(_) => profile.settings.name.as_deref(),
            Self::Positive(_) => profile.settings.positive.as_deref(),
            Self::Prep(_) => Some(&profile.settings.prep),
            Self::Scheme => profile.settings.cv.as_deref(),
            Self::Filter(at) => profile.methods()[at].settings().filter.as_deref(),
            Self::Genes(at) => profile.methods()[at].settings().genes.as_deref(),
        }
    }

    /// `None` leaves it open.
    pub(super) fn set(self, study: &mut Study, value: Option<&str>) {
        let value = value.map(String::from);
        match self {
            Self::Name(at) => study.profiles[at].name = value,
            Self::Positive(at) => study.profiles[at].positive = value,
            Self::Prep(at) => study.profiles[at].prep = value.unwrap_or(AUTO.into()),
            Self::Scheme => study.cv = value,
            Self::Filter(at) => study.methods[at].filter = value,
            Self::Genes(at) => study.methods[at].genes = value,
        }
    }
}
