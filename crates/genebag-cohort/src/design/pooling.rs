//! Several labels as one class: `--merge-classes`, and one class against the rest.

use genebag_core::{Note, quoted, some_quoted};

use crate::column::Column;
use crate::continuous::check_has_classes;
use crate::spelling::{as_read, fold, is_unknown};

/// A class, and the labels that it stands for.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    /// The class.
    pub name: String,
    /// As the sheet spells them.
    pub members: Vec<String>,
}

impl Pool {
    /// Reads `NEW=A,B`.
    ///
    /// # Errors
    /// If it has another form.
    pub fn parse(text: &str) -> Result<Self, String> {
        let parts = text.split_once('=').map(|(name, members)| (as_read(name), members));
        let Some((name, members)) = parts.filter(|(name, members)| {
            !is_unknown(name) && members.split(',').any(|member| !member.trim().is_empty())
        }) else {
            return Err("write NEW=A,B, as in luminal=LumA,LumB".into());
        };
        Ok(Self { name, members: members.split(',').map(String::from).collect() })
    }

    /// With the column's spellings. A label may hold commas, so the longest run of parts that names
    /// one is taken. Unless `all_must_exist`, a member that the column lacks is passed over.
    fn among(mut self, label: &Column, all_must_exist: bool) -> Result<Self, String> {
        let parts = std::mem::take(&mut self.members);
        let mut rest = &parts[..];
        while let [first, ..] = rest {
            let level = |count: usize| label.level(rest[..count].join(",").trim()).ok();
            let found = (1..=rest.len()).rev().find_map(|count| Some((count, level(count)?)));
            if found.is_none() && all_must_exist && !first.trim().is_empty() {
                label.level(first.trim()).map_err(|it| format!("--merge-classes: {it}"))?;
            }
            self.members.extend(found.map(|(_, level)| level.to_owned()));
            rest = &rest[found.map_or(1, |(count, _)| count)..];
        }
        Ok(self)
    }

    fn has(&self, label: &str) -> bool {
        self.members.iter().any(|member| fold(member) == fold(label))
    }
}

/// How labels became classes.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pooling {
    /// Those of `--merge-classes`.
    pub merged: Vec<Pool>,
    /// The classes, after merging, that `--positive` made `rest`.
    pub rest: Vec<String>,
}

impl Pooling {
    /// The class of all samples but the positive ones.
    const REST: &'static str = "rest";

    /// From the values of `--merge-classes`.
    ///
    /// # Errors
    /// If one does not parse, a label is in two pools, or one that must exist does not.
    pub fn merging(
        label: &Column,
        merges: &[String],
        all_must_exist: bool,
    ) -> Result<Self, String> {
        let mut merged: Vec<Pool> = Vec::new();
        for text in merges {
            let pool = Pool::parse(text)
                .map_err(|cure| format!("--merge-classes does not take {}: {cure}", quoted(text)))?
                .among(label, all_must_exist)?;
            for other in merged.iter().filter(|other| fold(&other.name) != fold(&pool.name)) {
                if let Some(shared) = pool.members.iter().find(|member| other.has(member)) {
                    return Err(format!(
                        "--merge-classes puts {} of column {} into both {} and {}; name it once",
                        quoted(shared),
                        quoted(label.name()),
                        quoted(&other.name),
                        quoted(&pool.name)
                    ));
                }
            }
            merged.push(pool);
        }
        Ok(Self { merged, rest: Vec::new() })
    }

    /// Merges, and then sets a `positive` class against the others if there are several.
    pub(crate) fn new(
        label: &Column,
        merges: &[String],
        positive: Option<&str>,
    ) -> Result<Self, String> {
        let mut pooling = Self::merging(label, merges, true)?;
        let merged = pooling.apply(label);
        let levels = merged.levels();
        if let Some(positive) = positive.filter(|_| levels.len() > 2) {
            check_has_classes(&merged)?;
            let positive = merged.level(positive).map_err(|it| format!("--positive: {it}"))?;
            if fold(positive) == Self::REST {
                return Err(format!(
                    "--positive calls the other classes `rest`, which is this class's name in \
                     column {}; rename it with --merge-classes NEW=rest",
                    quoted(label.name())
                ));
            }
            let others = levels.iter().map(|level| level.0).filter(|name| *name != positive);
            pooling.rest = others.map(String::from).collect();
        }
        Ok(pooling)
    }

    /// The column with each label replaced by its class.
    pub fn apply(&self, label: &Column) -> Column {
        if *self == Self::default() {
            return label.clone();
        }
        let class = |cell: &Option<String>| {
            let Some(own) = cell else { return String::new() };
            let class = self.merged.iter().find(|pool| pool.has(own)).map_or(own, |it| &it.name);
            let is_rest = self.rest.iter().any(|other| fold(other) == fold(class));
            if is_rest { Self::REST.into() } else { class.clone() }
        };
        Column::new(label.name().into(), &Vec::from_iter(label.values().iter().map(class)))
    }

    /// Those of merging, and then the rest.
    pub fn pools(&self) -> Vec<Pool> {
        let rest = Pool { name: Self::REST.into(), members: self.rest.clone() };
        let pools = self.merged.iter().cloned().chain([rest]);
        pools.filter(|pool| !pool.members.is_empty()).collect()
    }

    /// One for each pool.
    pub fn notes(&self) -> Vec<Note> {
        let note = |Pool { name, members }| {
            let text = format!("the class {} stands for {}", quoted(&name), some_quoted(members));
            Note::info(text).with_kind("merged-classes")
        };
        self.pools().into_iter().map(note).collect()
    }
}
