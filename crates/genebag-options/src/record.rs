//! Settings in a file: the fields of format 1, and then each further option as a field of its own.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::further::Entry;
use crate::{Form, Further};

/// Settings that files store. `record!` implements it.
pub trait Record: Default {
    /// The name of the type.
    const NAME: &'static str;
    /// The fields of format 1, in order.
    const FIELDS: &'static [&'static str];

    /// The options that have no field.
    fn further(&self) -> &Further;

    /// Checks and keeps one value of such an option. `None` if there is none of this name.
    fn keep(&mut self, name: &str, value: &str) -> Option<Result<(), String>>;

    /// Sets the defaults that depend on other fields, once those that a file has `given` are read.
    fn fill_in(&mut self, _given: &[String]) {}

    /// Writes the fields of format 1.
    ///
    /// # Errors
    /// The format's.
    fn write_fields<S: SerializeStruct>(&self, out: &mut S) -> Result<(), S::Error>;

    /// Reads the value of one of [`Self::FIELDS`].
    ///
    /// # Errors
    /// The format's.
    fn read_field<'de, D: Deserializer<'de>>(
        &mut self,
        name: &str,
        value: D,
    ) -> Result<(), D::Error>;
}

/// Implements [`Record`] for settings that have a field `further`.
///
/// The list of names and fields is format 1, and never changes. `keep` and `fill_in` are functions
/// with the arguments of [`Record::keep`] and [`Record::fill_in`]. A field that is followed by `with`
/// and a module is stored as that module's `stored` gives it, and is set by its `read`.
#[doc(hidden)]
#[macro_export]
macro_rules! record {
    (@stored $settings:ident.$field:ident) => { &$settings.$field };
    (@stored $settings:ident.$field:ident $form:ident) => { &$form::stored($settings) };
    (@read $settings:ident.$field:ident, $value:ident) => {
        $settings.$field = serde::Deserialize::deserialize($value)?
    };
    (@read $settings:ident.$field:ident, $value:ident $form:ident) => {
        $form::read($settings, $value)?
    };
    ($type:ident { $($name:literal: $field:ident $(with $form:ident)?),* $(,)? } keep: $keep:expr
        $(, fill_in: $fill_in:expr)?) => {
        impl $crate::Record for $type {
            const NAME: &'static str = stringify!($type);
            const FIELDS: &'static [&'static str] = &[$($name),*];

            fn further(&self) -> &$crate::Further {
                &self.further
            }

            fn keep(&mut self, name: &str, value: &str) -> Option<Result<(), String>> {
                $keep(self, name, value)
            }

            $(fn fill_in(&mut self, given: &[String]) {
                $fill_in(self, given)
            })?

            fn write_fields<S: serde::ser::SerializeStruct>(
                &self,
                out: &mut S,
            ) -> Result<(), S::Error> {
                $(out.serialize_field($name, $crate::record!(@stored self.$field $($form)?))?;)*
                Ok(())
            }

            fn read_field<'de, D: serde::Deserializer<'de>>(
                &mut self,
                name: &str,
                value: D,
            ) -> Result<(), D::Error> {
                match name {
                    $($name => $crate::record!(@read self.$field, value $($form)?),)*
                    _ => return Err(serde::de::Error::unknown_field(name, Self::FIELDS)),
                }
                Ok(())
            }
        }

        impl From<$crate::Stored<$type>> for $type {
            fn from(stored: $crate::Stored<$type>) -> Self {
                stored.0
            }
        }
    };
}

/// Settings on their way to or from a file. An omitted field has its default, and an unknown one is
/// an error.
#[derive(Debug)]
pub struct Stored<T>(pub T);

impl<T: Record> From<T> for Stored<T> {
    fn from(settings: T) -> Self {
        Self(settings)
    }
}

impl<T: Record> Serialize for Stored<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let further = self.0.further().entries();
        let mut out = serializer.serialize_struct(T::NAME, T::FIELDS.len() + further.len())?;
        self.0.write_fields(&mut out)?;
        for Entry { name, form, repeats, values } in further {
            let value = &values[0];
            match (form, value.parse::<f64>()) {
                _ if *repeats => out.serialize_field(name, values)?,
                (Form::Switch, _) => out.serialize_field(name, &(value == "true"))?,
                (Form::Number, Ok(number)) => out.serialize_field(name, &number)?,
                _ => out.serialize_field(name, value)?,
            }
        }
        out.end()
    }
}

impl<'de, T: Record> Deserialize<'de> for Stored<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct(T::NAME, T::FIELDS, Fields(PhantomData)).map(Self)
    }
}

struct Fields<T>(PhantomData<T>);

impl<'de, T: Record> Visitor<'de> for Fields<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "struct {}", T::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let (mut settings, mut seen) = (T::default(), Vec::new());
        while let Some(Identifier::Any(name)) = map.next_key()? {
            let known = T::FIELDS.iter().find(|field| **field == name);
            match known {
                Some(field) if seen.contains(&name) => {
                    return Err(de::Error::duplicate_field(field));
                }
                Some(field) => map.next_value_seed(Field(&mut settings, field))?,
                None if T::default().keep(&name, "").is_none() => {
                    return Err(de::Error::unknown_field(&name, T::FIELDS));
                }
                None if seen.contains(&name) => {
                    return Err(de::Error::custom(format!("`{name}` comes twice")));
                }
                None => {
                    for value in map.next_value::<Value>()?.texts() {
                        settings.keep(&name, &value).transpose().map_err(de::Error::custom)?;
                    }
                }
            }
            seen.push(name);
        }
        settings.fill_in(&seen);
        Ok(settings)
    }

    /// A format without names can hold only the fields of format 1.
    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<T, A::Error> {
        let mut settings = T::default();
        for field in T::FIELDS {
            values.next_element_seed(Field(&mut settings, field))?;
        }
        Ok(settings)
    }
}

#[derive(Deserialize)]
#[serde(field_identifier)]
enum Identifier {
    Any(String),
}

/// Reads a value into the field of this name.
struct Field<'a, T>(&'a mut T, &'a str);

impl<'de, T: Record> DeserializeSeed<'de> for Field<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.0.read_field(self.1, value)
    }
}

/// What a file may hold for a further option.
#[derive(Deserialize)]
#[serde(untagged, expecting = "give a number, true or false, text in quotes, or a list of those")]
enum Value {
    Switch(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Optional(Option<String>),
}

impl Value {
    fn texts(self) -> Vec<String> {
        match self {
            Self::Switch(on) => vec![on.to_string()],
            Self::Number(number) => vec![number.to_string()],
            Self::Text(text) => vec![text],
            Self::List(values) => values.into_iter().flat_map(Self::texts).collect(),
            Self::Optional(text) => Vec::from_iter(text),
        }
    }
}
