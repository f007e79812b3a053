//! Which items of the reporting guideline TRIPOD+AI a page answers, and which its author must.

mod items;

use crate::page::{Page, Table};
use crate::words::list;
pub(crate) use items::Facts;
use items::{ITEMS, Item};

const GUIDELINE: &str = "Collins GS, Moons KGM, Dhiman P, et al. (2024). TRIPOD+AI statement. \
    BMJ 385:e078378. The numbers are the guideline's, and the words are genebag's.";

pub(crate) fn add(page: &mut Page, facts: Facts) {
    let items: Vec<&Item> = ITEMS.iter().filter(|item| (item.applies)(facts)).collect();
    let numbers = |is_meant: &dyn Fn(&Item) -> bool| {
        let meant = items.iter().filter(|item| is_meant(item));
        let mut numbers = Vec::from_iter(meant.flat_map(|item| item.number.split(", ")));
        numbers
            .sort_by_key(|number| (number.bytes().take_while(u8::is_ascii_digit).count(), *number));
        list(numbers.into_iter().map(String::from))
    };
    let is_here = |item: &Item| (item.here)(facts).is_some();
    page.heading("Reporting by TRIPOD+AI");
    page.paragraph(format!(
        "Journals ask for this checklist with a prediction model. This page answers items {}, and \
         helps with {}. The author must supply {}.",
        numbers(&|item| is_here(item) && item.author.is_empty()),
        numbers(&|item| is_here(item) && !item.author.is_empty()),
        numbers(&|item| !is_here(item))
    ));
    let cells = |item: &&Item| {
        let here = (item.here)(facts).unwrap_or_default();
        [item.number, item.subject, here, item.author].map(String::from).to_vec()
    };
    let header = ["Item", "Subject", "On this page", "For the author"];
    page.table(
        Table::new(header, items.iter().map(cells)).with_footnote(GUIDELINE).folded("Item by item"),
    );
}
