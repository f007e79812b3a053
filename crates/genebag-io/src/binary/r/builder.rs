//! A tree while it grows, within the limits of depth and memory.

use std::ops::Range;

use super::stream::damaged;
use super::tree::{Fields, Id, Node, Value};
use crate::error::Fault;
use crate::limits::{Memory, too_many};

/// The experiment objects of Bioconductor go about 20 deep, and a function with its code about 100.
const MOST_DEPTH: usize = 300;
const MOST_NODES: usize = 20_000_000;

/// Which of the large vectors are held.
pub(super) enum Keep {
    First(usize),
    Within(Range<Id>),
}

pub(super) struct Builder {
    pub(super) nodes: Vec<Node>,
    /// The symbols, environments and pointers so far, which later items may refer to.
    pub(super) references: Vec<Id>,
    depth: usize,
    large: usize,
    keep: Keep,
    held_bytes: u64,
    memory: Memory,
}

impl Builder {
    /// A vector is large if it has more than `large` numbers.
    pub(super) fn new(large: usize, keep: Keep) -> Self {
        let (nodes, references, memory) = (vec![Node::default()], Vec::new(), Memory::default());
        Self { nodes, references, depth: 0, large, keep, held_bytes: 0, memory }
    }

    pub(super) fn new_node(&mut self) -> Result<Id, Fault> {
        if self.nodes.len() == MOST_NODES {
            return Err(too_many(MOST_NODES, "R objects"));
        }
        self.charge_growing(size_of::<Node>())?;
        self.nodes.push(Node::default());
        Ok(self.nodes.len() - 1)
    }

    /// Counted from 1.
    pub(super) fn reference(&self, number: usize) -> Result<Id, Fault> {
        let known = self.references.get(number.wrapping_sub(1));
        known.copied().ok_or_else(|| damaged("it refers to an object that it lacks"))
    }

    /// Moves a part's value to its owner. A copy could double with each level of a hostile file.
    pub(super) fn take_value(&mut self, id: Id) -> Value {
        std::mem::take(&mut self.nodes[id].value)
    }

    pub(super) fn take_fields(&mut self, id: Id) -> Fields {
        if let Value::Fields(fields) = self.take_value(id) { fields } else { Fields::new() }
    }

    pub(super) fn descend(&mut self) -> Result<(), Fault> {
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err(Fault::TooLarge(format!(
                "its objects are nested more than {MOST_DEPTH} deep, which is the limit; save the \
                 matrix or the experiment alone"
            )));
        }
        Ok(())
    }

    pub(super) fn ascend(&mut self) {
        self.depth -= 1;
    }

    /// Whether the vector at `id` is to be held.
    pub(super) fn keeps(&mut self, id: Id, length: usize) -> bool {
        match &mut self.keep {
            _ if length <= self.large => true,
            Keep::Within(nodes) => nodes.contains(&id),
            Keep::First(0) => false,
            Keep::First(left) => {
                *left -= 1;
                true
            }
        }
    }

    /// Counts what is about to be held against the free memory.
    pub(super) fn charge(&mut self, count: usize, size: usize) -> Result<(), Fault> {
        self.held_bytes = self.held_bytes.saturating_add(count.saturating_mul(size) as u64);
        self.memory.check(self.held_bytes)
    }

    /// For one more item of a list, which is held three times over at the moment when it grows.
    pub(super) fn charge_growing(&mut self, size: usize) -> Result<(), Fault> {
        self.charge(3, size)
    }
}
