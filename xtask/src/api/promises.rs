//! What a listing promises, in pieces that later additions leave as they are.
//!
//! Whole lines would not do: deriving one more trait changes a line and breaks nobody, while a new
//! variant of an exhaustive enum changes none and breaks every `match`.

use std::collections::BTreeSet;

const INDENT: &str = "    ";
const PRIVATE_FIELDS: &str = "// private fields";

/// The promises of `released` that `current` no longer makes, each after the item that it is under.
pub(super) fn lost(released: &str, current: &str) -> Vec<String> {
    promises(released).difference(&promises(current)).cloned().collect()
}

fn promises(listing: &str) -> BTreeSet<String> {
    let (exports, lines): (Vec<&str>, Vec<&str>) =
        listing.lines().partition(|line| line.starts_with("//"));
    let names = exports.iter().filter_map(|line| line.strip_prefix("//   "));
    let mut promises: BTreeSet<String> =
        names.map(|name| format!("the export of {name}")).collect();
    for statement in statements(&lines) {
        statement.add_to(&mut promises, "");
    }
    promises
}

/// An item or one of its members, which may take several lines.
struct Statement<'a> {
    attributes: Vec<String>,
    lines: Vec<&'a str>,
}

/// Splits lines where one starts at the margin and does not continue the one before.
fn statements<'a>(lines: &[&'a str]) -> Vec<Statement<'a>> {
    let mut groups: Vec<Vec<&str>> = Vec::new();
    for &line in lines.iter().filter(|line| !line.is_empty()) {
        let continues = line.starts_with([' ', ')', ']', '>', '{', '}']) || line == "where";
        match groups.last_mut() {
            Some(group) if continues => group.push(line),
            _ => groups.push(vec![line]),
        }
    }
    let (mut statements, mut attributes) = (Vec::new(), Vec::new());
    for lines in groups {
        if lines[0].starts_with("#[") {
            attributes.push(on_one_line(&lines));
        } else {
            statements.push(Statement { attributes: std::mem::take(&mut attributes), lines });
        }
    }
    statements
}

impl<'a> Statement<'a> {
    fn add_to(&self, promises: &mut BTreeSet<String>, outer: &str) {
        let (head, members) = self.head_and_members();
        let (head, entries) = without_list(&head);
        let item = format!("{outer}{head}");
        for entry in entries {
            promises.insert(format!("{item} > {entry}"));
        }
        for attribute in &self.attributes {
            match attribute.strip_prefix("#[derive(").and_then(|rest| rest.strip_suffix(")]")) {
                Some(traits) => promises
                    .extend(entries_of(traits).map(|name| format!("{item} > #[derive({name})]"))),
                None => _ = promises.insert(format!("{item} > {attribute}")),
            }
        }
        let is_private = |member: &Self| member.lines == [PRIVATE_FIELDS];
        let can_grow = members.iter().any(is_private)
            || self.attributes.iter().any(|attribute| attribute == "#[non_exhaustive]");
        if !can_grow && (head.starts_with("pub struct") || head.starts_with("pub enum")) {
            promises.insert(format!("{item} > exhaustive, with {} members", members.len()));
        }
        for member in members.iter().filter(|member| !is_private(member)) {
            member.add_to(promises, &format!("{item} > "));
        }
        promises.insert(item);
    }

    /// A block's opening and what it holds, or the whole of any other statement.
    fn head_and_members(&self) -> (String, Vec<Statement<'a>>) {
        let opening = self.lines.iter().position(|line| line.ends_with('{'));
        let (head, body) = self.lines.split_at(opening.map_or(self.lines.len(), |line| line + 1));
        let body: Vec<&str> = body.iter().filter_map(|line| line.strip_prefix(INDENT)).collect();
        let head = on_one_line(head);
        (head.trim_end_matches([' ', '{', ',']).trim_end_matches(" {}").into(), statements(&body))
    }
}

/// Takes the entries out of a constant slice or a macro's call, since either may get more.
fn without_list(head: &str) -> (&str, Vec<&str>) {
    for (opening, closing) in [(" = &[", "];"), ("!(", ");")] {
        if let Some((start, rest)) = head.split_once(opening)
            && let Some(list) = rest.strip_suffix(closing)
        {
            return (start, entries_of(list).collect());
        }
    }
    (head, Vec::new())
}

fn entries_of(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

fn on_one_line(lines: &[&str]) -> String {
    let trimmed: Vec<&str> = lines.iter().map(|line| line.trim()).collect();
    trimmed.join(" ").replace("( ", "(").replace(", )", ")")
}

#[cfg(test)]
mod tests {
    use super::lost;

    const RELEASED: &str = "\
// Written by `cargo xtask api`. The crate exports:
//   Rule
//   Side

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Rule {
    Vote,
}
impl Rule {
    pub const ALL: &[Self] = &[Self::Vote];
    pub fn score(
        self,
        votes: usize,
    ) -> f64;
}
impl fmt::Display for Rule {}

#[derive(Clone)]
pub enum Side {
    Left,
}
impl Side {
    pub fn name(self) -> String;
}
";

    fn lost_by(old: &str, new: &str) -> Vec<String> {
        assert!(RELEASED.contains(old), "{old}");
        lost(RELEASED, &RELEASED.replace(old, new))
    }

    #[test]
    fn additions_lose_nothing() {
        for (old, new) in [
            ("Clone, Debug", "Clone, Copy, Debug"),
            ("    Vote,\n", "    Vote,\n    Avg,\n"),
            ("&[Self::Vote]", "&[\n        Self::Vote,\n        Self::Avg,\n    ]"),
            ("impl Side {\n", "impl Side {\n    pub fn other(self);\n    #[deprecated]\n"),
        ] {
            assert_eq!(lost_by(old, new), [""; 0], "{new}");
        }
    }

    #[test]
    fn a_break_is_named() {
        let exhaustive = "pub enum Side > exhaustive, with 1 members";
        for (old, new, named) in [
            ("//   Side\n", "", "the export of Side"),
            ("Clone, Debug", "Debug", "pub enum Rule > #[derive(Clone)]"),
            ("    Vote,\n", "    Avg,\n", "pub enum Rule > Vote"),
            ("[Self::Vote]", "[]", "impl Rule > pub const ALL: &[Self] > Self::Vote"),
            ("usize", "u32", "impl Rule > pub fn score(self, votes: usize) -> f64;"),
            ("impl fmt::Display for Rule {}\n", "", "impl fmt::Display for Rule"),
            ("    Left,\n", "    Left,\n    Right,\n", exhaustive),
            ("pub enum Side", "#[non_exhaustive]\npub enum Side", exhaustive),
        ] {
            assert_eq!(lost_by(old, new), [named]);
        }
    }

    #[test]
    fn a_line_that_moves_to_another_item_is_lost() {
        let lost = lost_by("impl Side {", "impl Rule {");
        assert_eq!(lost, ["impl Side", "impl Side > pub fn name(self) -> String;"]);
    }
}
