//! R's objects as plain values.

use std::cell::RefCell;
use std::ops::Range;

use crate::binary::cells::Allowance;
use crate::text::encoding::Decoding;

/// A place in [`Tree::nodes`]. A node's parts follow it there, except for the symbols and
/// environments that an earlier node has too.
pub(super) type Id = usize;
/// Pairs of a symbol and what it names.
pub(super) type Fields = Vec<(Id, Id)>;

pub(super) const NULL: Id = 0;

#[derive(Default)]
pub(super) enum Value {
    #[default]
    Null,
    Symbol(String),
    Logicals(Vec<i32>),
    Integers(Vec<i32>),
    /// A matrix is taken out, so that its numbers are never copied.
    Doubles(RefCell<Vec<f64>>),
    /// As `1:10` is stored.
    Sequence {
        length: usize,
        first: f64,
        step: f64,
    },
    /// A large vector of numbers that was stepped over.
    Skipped,
    /// `NA` is empty.
    Texts(Vec<String>),
    /// What `as.character` has yet to make of these numbers.
    AsText(Id),
    List(Vec<Id>),
    /// A pairlist or an environment.
    Fields(Fields),
    /// An S4 object, whose slots are its attributes, or what holds no data, by R's name of its type.
    Other(&'static str),
}

#[derive(Default)]
pub(super) struct Node {
    pub(super) value: Value,
    pub(super) attributes: Fields,
    /// The place after its last part.
    pub(super) end: Id,
}

pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) root: Id,
    /// Whether the root lists named objects, as `save` writes them.
    pub(super) is_workspace: bool,
    pub(super) decoding: Decoding,
    pub(super) allowance: Allowance,
}

/// One object of a tree.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub(super) tree: &'a Tree,
    id: Id,
}

impl Tree {
    pub(super) fn item(&self, id: Id) -> Item<'_> {
        Item { tree: self, id }
    }
}

impl<'a> Item<'a> {
    pub(super) fn value(self) -> &'a Value {
        &self.tree.nodes[self.id].value
    }

    /// The places of itself and its parts, if any of them was stepped over.
    pub(super) fn nodes_if_skipped(self) -> Option<Range<Id>> {
        let nodes = self.id..self.tree.nodes[self.id].end;
        let is_skipped = |node: &Node| matches!(node.value, Value::Skipped);
        self.tree.nodes.get(nodes.clone())?.iter().any(is_skipped).then_some(nodes)
    }

    /// Also an S4 object's slot.
    pub(super) fn attribute(self, name: &str) -> Option<Self> {
        let mut all = self.named(&self.tree.nodes[self.id].attributes);
        all.find(|&(own, _)| own == name)?.1.unless_null()
    }

    /// The named elements of a list, an environment or a SimpleList. Others are named by an empty text.
    pub(super) fn elements(self) -> Vec<(&'a str, Self)> {
        let list = self.attribute("listData").unwrap_or(self);
        match list.value() {
            Value::Fields(fields) => list.named(fields).collect(),
            Value::List(ids) => {
                let names = list.attribute("names").map_or(&[][..], Self::texts);
                let names = names.iter().map(String::as_str).chain(std::iter::repeat(""));
                names.zip(ids.iter().map(|&id| self.tree.item(id))).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn element(self, name: &str) -> Option<Self> {
        self.elements().into_iter().find(|&(own, _)| own == name)?.1.unless_null()
    }

    pub(super) fn classes(self) -> &'a [String] {
        self.attribute("class").map_or(&[], Self::texts)
    }

    pub(super) fn inherits(self, class: &str) -> bool {
        self.classes().iter().any(|own| own == class)
    }

    /// As R's `class` would give it, for a message.
    pub(super) fn class(self) -> &'a str {
        let of_type = match self.value() {
            Value::Null | Value::Symbol(_) => "NULL",
            Value::Logicals(_) => "logical",
            Value::Integers(_) | Value::Doubles(_) | Value::Sequence { .. } | Value::Skipped => {
                if self.attribute("dim").is_some() {
                    "array"
                } else {
                    "numeric"
                }
            }
            Value::Texts(_) | Value::AsText(_) => "character",
            Value::List(_) => "list",
            Value::Fields(_) => "environment",
            Value::Other(name) => name,
        };
        self.classes().first().map_or(of_type, String::as_str)
    }

    /// A slot holds a symbol in place of `NULL`.
    pub(super) fn unless_null(self) -> Option<Self> {
        (!matches!(self.value(), Value::Null | Value::Symbol(_))).then_some(self)
    }

    fn texts(self) -> &'a [String] {
        if let Value::Texts(texts) = self.value() { texts } else { &[] }
    }

    fn named(self, fields: &'a Fields) -> impl Iterator<Item = (&'a str, Self)> {
        fields.iter().map(move |&(tag, id)| match self.tree.item(tag).value() {
            Value::Symbol(name) => (name.as_str(), self.tree.item(id)),
            _ => ("", self.tree.item(id)),
        })
    }
}
