//! A field that holds one path, as format 1 has it, or a list of them.

use std::fmt;
use std::path::PathBuf;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) struct Paths {
    pub(super) first: PathBuf,
    pub(super) further: Vec<PathBuf>,
}

impl Serialize for Paths {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.further.is_empty() {
            return self.first.serialize(serializer);
        }
        serializer.collect_seq([&self.first].into_iter().chain(&self.further))
    }
}

impl<'de> Deserialize<'de> for Paths {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A binary format may not say what comes next.
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(OneOrMore),
            false => deserializer.deserialize_str(OneOrMore),
        }
    }
}

struct OneOrMore;

impl<'de> Visitor<'de> for OneOrMore {
    type Value = Paths;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a path in quotes, or a list of one or more")
    }

    fn visit_str<E: de::Error>(self, path: &str) -> Result<Paths, E> {
        Ok(Paths { first: path.into(), further: Vec::new() })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Paths, A::Error> {
        let first = list.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        let mut further = Vec::new();
        while let Some(path) = list.next_element()? {
            further.push(path);
        }
        Ok(Paths { first, further })
    }
}
