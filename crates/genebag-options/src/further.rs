use crate::{Form, Opt};

/// The values of the options that have no field of their own, as text.
///
/// They are sorted by name, so the order in which they were given makes no difference.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Further(Vec<Entry>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    pub(crate) form: Form,
    pub(crate) repeats: bool,
    pub(crate) values: Vec<String>,
}

impl Further {
    /// Keeps a value that the option has accepted, in place of an earlier one unless it repeats.
    pub fn keep<T>(&mut self, option: &Opt<T>, value: &str) {
        let &Opt { name, form, repeats, .. } = option;
        let place =
            self.0.binary_search_by_key(&name, |entry| entry.name).unwrap_or_else(|place| {
                self.0.insert(place, Entry { name, form, repeats, values: Vec::new() });
                place
            });
        let values = &mut self.0[place].values;
        if !repeats {
            values.clear();
        }
        // A file gives a number or a switch back in one spelling, and must give equal settings.
        values.push(match (form, value.parse::<f64>()) {
            (Form::Number, Ok(number)) => number.to_string(),
            (Form::Switch, _) => value.to_lowercase(),
            _ => value.into(),
        });
    }

    /// Forgets an option, and says whether it was given.
    pub fn remove(&mut self, name: &str) -> bool {
        self.0.extract_if(.., |entry| entry.name == name).count() > 0
    }

    /// The value of an option, or else its default.
    pub fn get<T>(&self, option: &Opt<T>) -> Option<&str> {
        let given = self.iter().find(|(name, _)| *name == option.name);
        given.map(|(_, value)| value).or(option.default)
    }

    /// Every name with each of its values.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().flat_map(|entry| entry.values.iter().map(|value| (entry.name, &**value)))
    }

    /// The values that name files.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let paths = self.0.iter_mut().filter(|entry| entry.form == Form::Path);
        paths.flat_map(|entry| &mut entry.values)
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.0
    }
}
