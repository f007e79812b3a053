//! A profile as a study file stores it.

use genebag_options::record;

use super::paths::Paths;
use super::profile::ProfileSettings;

/// The field `matrix` of a study file.
mod matrices {
    use serde::{Deserialize, Deserializer};

    use super::{Paths, ProfileSettings};

    pub(super) fn stored(profile: &ProfileSettings) -> Paths {
        Paths { first: profile.matrix.clone(), further: profile.further_matrices.clone() }
    }

    pub(super) fn read<'de, D: Deserializer<'de>>(
        profile: &mut ProfileSettings,
        value: D,
    ) -> Result<(), D::Error> {
        Paths { first: profile.matrix, further: profile.further_matrices } =
            Paths::deserialize(value)?;
        Ok(())
    }
}

/// The field `samples` of a study file.
mod sheets {
    use serde::{Deserialize, Deserializer};

    use super::{Paths, ProfileSettings};

    pub(super) fn stored(profile: &ProfileSettings) -> Option<Paths> {
        Some(Paths { first: profile.samples.clone()?, further: profile.further_samples.clone() })
    }

    pub(super) fn read<'de, D: Deserializer<'de>>(
        profile: &mut ProfileSettings,
        value: D,
    ) -> Result<(), D::Error> {
        if let Some(Paths { first, further }) = Option::deserialize(value)? {
            (profile.samples, profile.further_samples) = (Some(first), further);
        }
        Ok(())
    }
}

record!(ProfileSettings {
    "name": name,
    "matrix": matrix with matrices,
    "samples": samples with sheets,
    "label": label,
    "positive": positive,
    "group": group,
    "batch": batch,
    "where": filters,
    "exclude": exclude,
    "samples_in": samples_in,
    "encoding": encoding,
    "worksheet": worksheet,
    "format": format,
    "prep": prep,
    "cv": cv,
} keep: ProfileSettings::set_further);
