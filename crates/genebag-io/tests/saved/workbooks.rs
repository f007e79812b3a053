use genebag_io::Format;

use crate::same::*;

#[test]
fn xls_and_ods_give_their_visible_matrix_and_their_sheet() {
    for (name, format) in [("workbook.xls", Format::Xls), ("workbook.ods", Format::Ods)] {
        let mut both = with_sheet(name, name);
        assert_eq!(read(&both).format(), format);
        assert_same_values(&both, &source("logged.tsv"));
        assert_has_the_sheet(&both);

        both.worksheet = Some("old".into());
        assert_same_values(&both, &source("counts.tsv"));
        both.worksheet = Some("none".into());
        assert_refused(&both, &["`Values & more`"]);
    }
}

fn ods(rows: &str) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let mut archive = zip::ZipWriter::new(&mut file);
    archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    let content = format!("<d><t:table t:name='A'>{rows}</t:table></d>");
    std::io::Write::write_all(&mut archive, content.as_bytes()).unwrap();
    archive.finish().unwrap();
    file
}

#[test]
fn repeats_are_written_out_and_a_comment_is_no_text() {
    let file =
        ods("<t:table-row><t:c><p>gene</p></t:c><t:c><a><p>note</p></a><p>A<s/>&amp;</p></t:c>\
        <t:c><p>B</p></t:c><t:c t:number-columns-repeated='16000'/></t:table-row>\
        <t:table-row t:number-rows-repeated='2'><t:c><p>MYC</p></t:c>\
        <t:c t:number-columns-repeated='2' o:value='1.5'><p>1,50</p></t:c></t:table-row>\
        <t:table-row t:number-rows-repeated='1048000'><t:c/></t:table-row>");
    let data = read(&genebag_io::Source::new(file.path())).dataset().clone();
    assert_eq!(data.sample_ids(), ["A &", "B"]);
    assert_eq!(data.values().as_slice(), [1.5; 4]);
}

#[test]
fn a_cell_that_repeats_past_the_worksheet_is_refused() {
    let file =
        ods("<t:table-row><t:c t:number-columns-repeated='99999' o:value='1'/></t:table-row>");
    assert_refused(&genebag_io::Source::new(file.path()), &["16384 columns"]);
}
