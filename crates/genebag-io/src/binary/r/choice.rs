//! Which object of an R file holds the expression values, and which of its assays is meant.

use std::ops::Range;

use genebag_core::{list_some, quoted, some_quoted};

use super::experiment::Experiment;
use super::frame::{is_frame, is_mostly_numbers};
use super::matrix::{self, is_matrix};
use super::tree::{Id, Item, Tree};
use crate::error::Fault;
use crate::holdings::{Holdings, Wish, place_of};
use crate::object::matrix::Object;

const READABLE: &str =
    "a matrix of numbers, a data frame, an ExpressionSet, a SummarizedExperiment or a DGEList";

pub(super) struct Chosen<'a> {
    /// A matrix or a data frame.
    values: Item<'a>,
    owner: Option<Experiment<'a>>,
    holdings: Holdings,
}

impl<'a> Chosen<'a> {
    pub(super) fn among(tree: &'a Tree, wish: Wish<'_>) -> Result<Self, Fault> {
        let root = tree.item(tree.root);
        if !tree.is_workspace {
            return Self::of(root, wish);
        }
        let (names, objects): (Vec<String>, Vec<Item<'a>>) =
            root.elements().into_iter().map(|(name, object)| (name.to_owned(), object)).unzip();
        let (place, asked) = match wish.asked.and_then(|asked| named(asked, &names)) {
            Some(found) => found,
            None => (the_one_that_serves(&names, &objects)?, wish.asked),
        };
        let mut chosen = Self::of(objects[place], Wish { asked, ..wish })?;
        let (name, holdings) = (&names[place], &mut chosen.holdings);
        if holdings.assays.is_empty() {
            if let Some(asked) = asked {
                return Err(no_such_part(asked, name, &names));
            }
            holdings.assays.push(name.clone());
        } else {
            holdings.assays.iter_mut().for_each(|assay| *assay = format!("{name}/{assay}"));
        }
        holdings.what = format!("{}, {}", quoted(name), holdings.what);
        if names.len() > 1 {
            holdings.what += &format!(", among the objects {}", some_quoted(&names));
        }
        Ok(chosen)
    }

    fn of(object: Item<'a>, wish: Wish<'_>) -> Result<Self, Fault> {
        if let Some(owner) = Experiment::of(object) {
            let names = owner.assays.iter().map(|(name, _)| name.clone()).collect();
            let holdings = Holdings::choose(&with_article(object.class()), names, wish)
                .map_err(Fault::Setting)?;
            return Ok(Self {
                values: owner.assays[holdings.taken].1,
                owner: Some(owner),
                holdings,
            });
        }
        let what = match object.class() {
            _ if is_frame(object) => "a data frame".into(),
            "array" if is_matrix(object) => "a matrix".into(),
            class if is_matrix(object) => with_article(class),
            class => {
                let class = quoted(class);
                let problem = format!("this holds an R object of class {class}; save {READABLE}");
                return Err(Fault::new(problem));
            }
        };
        Ok(Self { values: object, owner: None, holdings: Holdings::plain(what) })
    }

    pub(super) fn nodes_to_read_again(&self) -> Option<Range<Id>> {
        self.values.nodes_if_skipped()
    }

    pub(super) fn into_object(self) -> Result<(Object, Holdings), Fault> {
        let object = match &self.owner {
            Some(owner) => owner.as_object(self.holdings.taken)?,
            None => matrix::as_object(self.values)?,
        };
        Ok((object, self.holdings))
    }
}

/// The place of `OBJECT` or `OBJECT/NAME`, and the name.
fn named<'w>(asked: &'w str, names: &[String]) -> Option<(usize, Option<&'w str>)> {
    place_of(asked, names).map(|place| (place, None)).or_else(|| {
        let (object, assay) = asked.split_once('/')?;
        Some((place_of(object, names)?, Some(assay)))
    })
}

/// A data frame that looks like a sheet serves only if nothing else does.
fn the_one_that_serves(names: &[String], objects: &[Item<'_>]) -> Result<usize, Fault> {
    let places_of = |serves: fn(Item<'_>) -> bool| {
        Vec::from_iter((0..objects.len()).filter(|&place| serves(objects[place])))
    };
    let mut places = places_of(|object| {
        Experiment::of(object).is_some()
            || is_matrix(object)
            || (is_frame(object) && is_mostly_numbers(object))
    });
    if places.is_empty() {
        places = places_of(is_frame);
    }
    match places[..] {
        [place] => Ok(place),
        [] if names.is_empty() => Err(Fault::new("this R file holds no object")),
        [] => {
            let described = |(name, object): (&String, &Item<'_>)| {
                format!("{} of class {}", quoted(name), quoted(object.class()))
            };
            let all = list_some(names.iter().zip(objects).map(described));
            Err(Fault::new(format!("this holds {all}; save {READABLE}")))
        }
        _ => Err(Fault::Setting(format!(
            "several of its objects could be meant: {}; name one with --assay",
            some_quoted(places.iter().map(|&place| &names[place]))
        ))),
    }
}

fn no_such_part(asked: &str, object: &str, names: &[String]) -> Fault {
    Fault::Setting(format!(
        "there is no object or assay {}: {} has no assays, and the objects are {}",
        quoted(asked),
        quoted(object),
        some_quoted(names)
    ))
}

fn with_article(class: &str) -> String {
    let article = if class.starts_with(['A', 'E', 'I', 'O']) { "an" } else { "a" };
    format!("{article} {}", class.escape_debug())
}
