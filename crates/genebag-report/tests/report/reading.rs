//! Reads back what a page or a figure says.

use genebag_report::File;

pub(crate) fn file<'a>(files: &'a [File], name: &str) -> &'a str {
    let found = files.iter().find(|file| file.name == name);
    &found.unwrap_or_else(|| panic!("no {name} among {:?}", names(files))).text
}

pub(crate) fn names(files: &[File]) -> Vec<&str> {
    files.iter().map(|file| file.name.as_str()).collect()
}

/// The pieces of text between the tags.
pub(crate) fn texts(markup: &str) -> Vec<String> {
    let pieces = markup.split('<').filter_map(|piece| Some(piece.split_once('>')?.1.trim()));
    let entities =
        [("&#60;", "<"), ("&#62;", ">"), ("&#39;", "'"), ("&#34;", "\""), ("&#38;", "&")];
    let decode = |piece: &str| {
        entities.iter().fold(piece.to_string(), |text, (code, letter)| text.replace(code, letter))
    };
    pieces.filter(|piece| !piece.is_empty()).map(decode).collect()
}

/// The page's text, with a bar for each tag.
pub(crate) fn prose(files: &[File]) -> String {
    texts(file(files, "report.html").split_once("<body>").unwrap().1).join("|")
}

#[track_caller]
pub(crate) fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "`{phrase}` is not in:\n{text}");
    }
}

/// The numbers that one attribute has in the elements of one name.
pub(crate) fn attribute(svg: &str, element: &str, name: &str) -> Vec<f64> {
    let (opening, key) = (format!("<{element} "), format!(" {name}='"));
    let lines = svg.lines().filter(|line| line.starts_with(&opening));
    lines.filter_map(|line| line.split_once(&key)?.1.split_once('\'')?.0.parse().ok()).collect()
}

/// One coordinate of a label.
pub(crate) fn place_of(svg: &str, label: &str, coordinate: &str) -> f64 {
    let line = svg.lines().find(|line| line.ends_with(&format!(">{label}</text>")));
    attribute(line.unwrap_or_else(|| panic!("no label {label} in {svg}")), "text", coordinate)[0]
}
