//! Finding the circles in a graph of files.

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;

use super::graph::Graph;

/// Circles that between them hold every file that lies on one. Each ends with its first file.
pub(super) fn find(graph: &Graph) -> Vec<Vec<&Path>> {
    let mut circles: Vec<Vec<&Path>> = Vec::new();
    for file in graph.keys() {
        if !circles.iter().any(|circle| circle.contains(&file.as_path())) {
            circles.extend(shortest_through(graph, file));
        }
    }
    circles
}

/// A breadth-first search for the way back to `start`.
fn shortest_through<'a>(graph: &'a Graph, start: &'a Path) -> Option<Vec<&'a Path>> {
    let mut seen = BTreeSet::new();
    let mut ways = VecDeque::from([vec![start]]);
    while let Some(way) = ways.pop_front() {
        for next in graph.get(way[way.len() - 1]).into_iter().flatten() {
            let longer = [&way[..], &[next.as_path()]].concat();
            if next == start {
                return Some(longer);
            }
            if seen.insert(next) {
                ways.push_back(longer);
            }
        }
    }
    None
}
