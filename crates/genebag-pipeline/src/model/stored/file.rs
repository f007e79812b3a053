//! The text of a model file: its version, its checksum, and why it cannot be read.

use genebag_core::check_memory;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{downgrade, format1, format2, loading, saving, symbols, upgrade};
use crate::Error;
use crate::hash::hexadecimal;
use crate::memory::loading_memory;
use crate::model::fitted::{Model, Record};

#[derive(Deserialize)]
struct Header {
    version: u32,
    /// A study file has a version too, and lies beside the results that a model is looked for in.
    #[serde(default)]
    profiles: Vec<IgnoredAny>,
}

/// `record` stays near the top, since `fit` knows a model file by it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<R, L> {
    version: u32,
    record: R,
    learned_sha256: String,
    learned: L,
}

impl Model {
    /// The text of a model file, in the oldest format that holds the model well. Every number reads
    /// back exactly.
    ///
    /// # Errors
    /// If the model holds a step that no format has a form for.
    pub fn to_ron(&self) -> Result<String, Error> {
        let learned = saving::learned(self)?;
        let text = match in_format_1(&self.record, &learned) {
            Some((record, old)) => {
                drop(learned);
                write(format1::VERSION, record, old)
            }
            None => write(format2::VERSION, &self.record, learned),
        };
        Ok(text? + &symbols::last_line(&self.symbols)?)
    }

    /// Reads and checks the text of a model file.
    ///
    /// # Errors
    /// [`Error::Newer`] for a later format, [`Error::UnknownPart`] for a later addition to this
    /// one, [`Error::Memory`] for a model too large to open, and [`Error::Damaged`] for anything else.
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        let need = loading_memory(text);
        check_memory("opening this model", 1, |_| need)?;
        let (record, learned) = read(text)?;
        let model = loading::model(record, learned).map_err(damaged)?;
        Ok(Self { symbols: symbols::read(text), ..model })
    }
}

/// The model in format 1, if it comes back from there unchanged.
fn in_format_1(
    record: &Record,
    learned: &format2::Learned,
) -> Option<(format1::Record, format1::Learned)> {
    let (old_record, old) = (downgrade::record(record), downgrade::learned(learned)?);
    let survives = upgrade::record(old_record.clone()) == *record
        && upgrade::learned(old.clone()).as_ref() == Some(learned);
    survives.then_some((old_record, old))
}

fn write(version: u32, record: impl Serialize, learned: impl Serialize) -> Result<String, Error> {
    let file = File { version, record, learned_sha256: checksum(&learned)?, learned };
    let layout = PrettyConfig::new()
        .new_line("\n")
        .compact_arrays(true)
        .extensions(Extensions::IMPLICIT_SOME);
    Ok(ron::ser::to_string_pretty(&file, layout).map_err(damaged)? + "\n")
}

/// Reading the version alone would take a pass over the whole text, whereas the wrong format fails
/// within a few fields.
fn read(text: &str) -> Result<(Record, format2::Learned), Error> {
    let as_format_1 = match ron::from_str::<File<format1::Record, format1::Learned>>(text) {
        Ok(file) if file.version == format1::VERSION => {
            let (record, learned) = file.checked()?;
            let learned = upgrade::learned(learned).ok_or_else(|| damaged("it mixes kernels"))?;
            return Ok((upgrade::record(record), learned));
        }
        other => other.err(),
    };
    let as_format_2 = match ron::from_str::<File<Record, format2::Learned>>(text) {
        Ok(file) if file.version == format2::VERSION => return file.checked(),
        other => other.err(),
    };
    let Header { version, profiles } = ron::from_str(text).map_err(damaged)?;
    if !profiles.is_empty() {
        return Err(damaged("it is a study file; `genebag fit` saves a model"));
    }
    let cause = match version {
        0 => None,
        format1::VERSION => as_format_1,
        format2::VERSION => as_format_2,
        _ => return Err(Error::Newer(version)),
    };
    Err(match cause {
        Some(cause) => unreadable(version, &cause),
        None => damaged(format!("there is no format version {version}")),
    })
}

fn unreadable(version: u32, cause: &ron::error::SpannedError) -> Error {
    match &cause.code {
        ron::Error::NoSuchStructField { found, .. }
        | ron::Error::NoSuchEnumVariant { found, .. } => {
            Error::UnknownPart { version, part: found.clone() }
        }
        _ => damaged(cause),
    }
}

impl<R, L: Serialize> File<R, L> {
    fn checked(self) -> Result<(R, L), Error> {
        if checksum(&self.learned)? != self.learned_sha256 {
            return Err(damaged("its numbers do not match their checksum"));
        }
        Ok((self.record, self.learned))
    }
}

fn checksum(learned: &impl Serialize) -> Result<String, Error> {
    Ok(hexadecimal(&Sha256::digest(postcard::to_stdvec(learned).map_err(damaged)?)))
}

fn damaged(cause: impl ToString) -> Error {
    Error::Damaged(cause.to_string())
}
