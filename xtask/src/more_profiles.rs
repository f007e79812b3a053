//! The league's five profiles that may not be bundled. docs/methods/league.md says where they come from.

use std::path::{Path, PathBuf};

use genebag_study::ProfileSettings;

const NAMES: [&str; 5] = ["braintumor", "gravier", "pomeroy", "sorlie", "su"];

/// Those in the folder `league` of `GENEBAG_DATA`. Without that folder there are none, and it says so.
pub(crate) fn more_profiles() -> Vec<ProfileSettings> {
    let data = std::env::var_os("GENEBAG_DATA").filter(|data| !data.is_empty());
    match data.map(|data| PathBuf::from(data).join("league")) {
        Some(folder) if folder.is_dir() => return NAMES.map(|name| profile(&folder, name)).into(),
        Some(folder) => {
            println!("{} is not a folder, so only the bundled profiles are used.", folder.display())
        }
        None => println!("GENEBAG_DATA is not set, so only the bundled profiles are used."),
    }
    Vec::new()
}

fn profile(folder: &Path, name: &str) -> ProfileSettings {
    let mut profile = ProfileSettings::new(folder.join(format!("{name}.tsv.gz")));
    profile.samples = Some(folder.join(format!("{name}.samples.tsv")));
    profile
}
