//! Plain tables that do not say what their rows and columns are.

mod axes;
mod long_form;
mod one_sample;
mod respelled;
mod row_numbers;
mod short_rows;
mod undetected;

use genebag_io::Contents;

/// A header, and the rows made from 0 up to `count`.
fn table(header: &str, count: usize, row: impl Fn(usize) -> String) -> String {
    format!("{header}\n{}", (0..count).map(|index| row(index) + "\n").collect::<String>())
}

fn transposed(text: &str) -> String {
    let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split(',').collect()).collect();
    let column = |index: usize| rows.iter().map(|row| row[index]).collect::<Vec<_>>().join(",");
    (0..rows[0].len()).map(|index| column(index) + "\n").collect()
}

/// Counts that follow no order.
fn count(index: usize) -> usize {
    (index * index * 7919 + 4410) % 1009
}

fn cls(labels: usize) -> String {
    let classes: Vec<String> = (0..labels).map(|sample| (sample % 2).to_string()).collect();
    format!("{labels} 2 1\n# a b\n{}\n", classes.join(" "))
}

fn kinds(contents: &Contents) -> Vec<&str> {
    contents.notes().iter().map(|note| note.kind()).collect()
}
