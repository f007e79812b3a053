//! A record's bytes: postcard in format 1, and CBOR in format 2.
//!
//! CBOR stores the names of the fields. A reader skips those that it does not know, so format 2 can
//! gain a field, which needs `#[serde(default)]` for the shards that lack it.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::format_1;
use super::header::Header;
use super::record::{PERMUTED_METRICS, PermutationRecord, SplitRecord};
use crate::settings::Format;

/// What a frame of a journal holds.
pub(crate) trait Record: Sized {
    fn encode(&self, format: Format) -> Result<Vec<u8>, String>;

    fn decode(bytes: &[u8], format: Format) -> Option<Self>;
}

impl Record for Header {
    fn encode(&self, format: Format) -> Result<Vec<u8>, String> {
        match format {
            Format::One => to_postcard(&format_1::Header::from(self)),
            Format::Two => to_cbor(self),
        }
    }

    fn decode(bytes: &[u8], format: Format) -> Option<Self> {
        match format {
            Format::One => postcard::from_bytes::<format_1::Header>(bytes).ok().map(Self::from),
            Format::Two => from_cbor(bytes),
        }
    }
}

impl Record for SplitRecord {
    fn encode(&self, format: Format) -> Result<Vec<u8>, String> {
        match format {
            Format::One => to_postcard(&format_1::Split::from(self)),
            Format::Two => to_cbor(self),
        }
    }

    fn decode(bytes: &[u8], format: Format) -> Option<Self> {
        match format {
            Format::One => postcard::from_bytes::<format_1::Split>(bytes).ok().map(Self::from),
            Format::Two => from_cbor(bytes),
        }
    }
}

/// A permutation in format 2, which names its metrics.
#[derive(Serialize, Deserialize)]
struct NamedMeans {
    metrics: Vec<String>,
    /// For each result, the mean of each metric.
    means: Vec<Vec<Option<f64>>>,
}

impl Record for PermutationRecord {
    fn encode(&self, format: Format) -> Result<Vec<u8>, String> {
        match format {
            Format::One => to_postcard::<format_1::Permutation>(self),
            Format::Two => to_cbor(&NamedMeans {
                metrics: PERMUTED_METRICS.map(|metric| metric.name.into()).into(),
                means: self.iter().map(|means| means.to_vec()).collect(),
            }),
        }
    }

    fn decode(bytes: &[u8], format: Format) -> Option<Self> {
        if format == Format::One {
            return postcard::from_bytes::<format_1::Permutation>(bytes).ok();
        }
        let NamedMeans { metrics, means } = from_cbor(bytes)?;
        let places = PERMUTED_METRICS.map(|it| metrics.iter().position(|name| name == it.name));
        Some(means.iter().map(|stored| places.map(|place| *stored.get(place?)?)).collect())
    }
}

fn to_postcard<T: Serialize>(record: &T) -> Result<Vec<u8>, String> {
    postcard::to_stdvec(record).map_err(|cause| cause.to_string())
}

fn to_cbor(record: &impl Serialize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    ciborium::into_writer(record, &mut bytes).map_err(|cause| cause.to_string())?;
    Ok(bytes)
}

fn from_cbor<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    ciborium::from_reader(bytes).ok()
}

#[cfg(test)]
mod tests {
    use ciborium::cbor;

    use super::*;

    #[test]
    fn a_header_of_format_2_may_have_fields_that_are_not_known_yet() {
        let note =
            cbor!({"text" => "few genes", "kind" => "new-kind", "is_warning" => true, "cure" => 1});
        let profile = cbor!({"data_hash" => "ab", "splits_hash" => [1], "notes" => [note.unwrap()], "cohorts" => 2});
        let header = cbor!({
            "novelty" => [1.5], "release" => "9.0.0", "shard" => [2, 3], "study" => "()",
            "profiles" => [profile.unwrap()],
        });
        let header = Header::decode(&to_cbor(&header.unwrap()).unwrap(), Format::Two).unwrap();
        assert_eq!(header.shard, (2, 3));
        assert_eq!(header.profiles[0].notes[0].kind.as_deref(), Some("new-kind"));
    }

    #[test]
    fn a_permutation_of_format_2_finds_its_metrics_by_name() {
        let stored =
            cbor!({"metrics" => ["novel", "auc", "success"], "means" => [[0.1, 0.2, 0.3]]});
        let means = PermutationRecord::decode(&to_cbor(&stored.unwrap()).unwrap(), Format::Two);
        assert_eq!(means, Some(vec![[Some(0.3), None, None, Some(0.2)]]));
    }
}
