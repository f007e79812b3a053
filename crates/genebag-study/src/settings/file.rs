//! Reading and writing study files.

use std::path::{Component, Path};

use ron::error::SpannedError;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Deserialize;

use super::{Chosen, Study, format_1};
use crate::Error;
use crate::error::InFile;

const BACKSLASH: &str =
    "between quotes a backslash starts an escape, so write / in a path, and \\\\ elsewhere";

/// The format of a study file, a journal or a shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// Every release reads it.
    One,
    /// It may gain fields and words.
    Two,
}

impl Format {
    pub(crate) fn version(self) -> u32 {
        match self {
            Self::One => 1,
            Self::Two => 2,
        }
    }
}

impl Study {
    /// Reads a study file. Its paths are taken as relative to it.
    ///
    /// # Errors
    /// If the file cannot be read or parsed, or is from a newer release.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = genebag_io::read_text(path)?;
        let mut study = Self::from_ron(&text).in_file(path)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        study.map_paths(|own| folder.join(own));
        study.origin.file = Some(path.to_owned());
        study.origin.chosen = Chosen::read(&text);
        Ok(study)
    }

    pub(crate) fn from_ron(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        #[serde(rename = "Study")]
        struct Header {
            version: u32,
        }
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let version = options.from_str(text).map_or(1, |Header { version }| version);
        if version > Format::Two.version() {
            return Err(format!(
                "the study has format version {version}, from a newer genebag; upgrade genebag to open it"
            ));
        }
        let study: Self = options.from_str(text).map_err(|error| explain(&error, text, version))?;
        if study.version == 0 {
            return Err("there is no format version 0; write `version: 1`".into());
        }
        Ok(Self { version: 1, ..study })
    }

    pub(crate) fn to_ron(&self) -> Result<String, Error> {
        let layout = PrettyConfig::new().new_line("\n").extensions(Extensions::IMPLICIT_SOME);
        let stated = Self { version: self.format().version(), ..self.clone() };
        let text = ron::ser::to_string_pretty(&stated, layout);
        text.map(|text| text + "\n")
            .map_err(|cause| Error::Setting(format!("the study cannot be written: {cause}")))
    }

    /// The oldest format that can hold the settings.
    pub(crate) fn format(&self) -> Format {
        let mut study = self.clone();
        // A path that is not UTF-8 cannot be written, and has no bearing on the format.
        study.map_paths(|_| ".".into());
        if ron::to_string(&study).is_ok_and(|text| format_1::holds(&text)) {
            Format::One
        } else {
            Format::Two
        }
    }

    /// The format of its journals and shards. Under a tuned threshold, those of format 1 hold
    /// probabilities that were pulled to the calls, so the two must be told apart.
    pub(crate) fn journal_format(&self) -> Format {
        if self.tunes_threshold() { Format::Two } else { self.format() }
    }

    pub(crate) fn tunes_threshold(&self) -> bool {
        self.methods.iter().any(|method| method.tune_threshold)
    }

    /// Explains a missing file whose path was written with backslashes. `\t` and `\n` are valid
    /// escapes, so such a study parses.
    pub(crate) fn check_backslashes(&self) -> Result<(), Error> {
        let Some(study_file) = &self.origin.file else { return Ok(()) };
        let folder = study_file.parent().unwrap_or(Path::new(""));
        for file in self.files().iter().filter(|file| !file.exists()) {
            let written = file.strip_prefix(folder).unwrap_or(file);
            if written.components().any(shows_backslash) {
                let cause = format!("there is no file {written:?}; {BACKSLASH}");
                return Err(Error::file(study_file, cause));
            }
        }
        Ok(())
    }
}

fn shows_backslash(part: Component<'_>) -> bool {
    let Component::Normal(name) = part else { return false };
    name.to_string_lossy().contains(|letter: char| letter == '\\' || letter.is_control())
}

fn explain(error: &SpannedError, text: &str, version: u32) -> String {
    let (line, column) = (error.span.start.line, error.span.start.col);
    let whole = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    let near: String = whole.chars().skip(column.saturating_sub(20)).take(40).collect();
    let advice = match error.code {
        ron::Error::NoSuchStructField { .. } if version > 1 => {
            "if the name is spelt right, the study is from a newer genebag, so upgrade genebag"
        }
        ron::Error::InvalidEscape(_) => BACKSLASH,
        // A backslash at the end of a path takes the closing quote with it.
        _ if text.contains("\\\",") || text.contains("\\\")") => BACKSLASH,
        _ => "`genebag example DIR` writes a study file to start from",
    };
    format!("line {line}, near {:?}: {}; {advice}", near.trim(), error.code)
}
