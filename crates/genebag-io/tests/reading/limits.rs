//! Files that are cut short, or that claim or unpack to more than they hold.

use crate::scratch::*;

#[test]
fn a_file_cut_short_is_an_error_with_the_place() {
    Files::new(&MATRIX[..MATRIX.len() - 10]).fails(&["line 3", "cut short"]);
    let packed = gzip(MATRIX.as_bytes());
    Files::new(&packed[..packed.len() - 9]).fails(&["gzip", "cut short"]);
    for name in ["version-1.2.gct", "calls.res", "series-matrix.txt", "data-set.soft"] {
        let text = std::fs::read_to_string(fixture(name)).unwrap();
        Files::new(text.trim_end().rsplit_once('\n').unwrap().0).fails(&["cut short"]);
    }
    for name in ["dense.arff", "sparse.arff", "three-line.tab", "indexed.libsvm"] {
        let text = std::fs::read_to_string(fixture(name)).unwrap();
        Files::new(&text[..text.rfind('9').unwrap()]).fails(&["line", "cut short"]);
    }
}

#[test]
fn nothing_is_allocated_on_a_headers_word() {
    let rows = "Name\tDescription\tA\ng1\tna\t1\n";
    Files::new(format!("#1.2\n1000000000\t1\n{rows}")).fails(&["line 2", "1000000000 rows"]);
    Files::new(format!("#1.2\n1\t1000000000\n{rows}")).fails(&["line 3", "1000000000"]);
    Files::new(format!("#1.3\n1\t1\t1\t1000000000\n{rows}")).fails(&["ends before"]);
    Files::new(MATRIX).sheet("1000000000 2 1\n# a b\n0 1\n").fails(&["1000000000 samples"]);
    Files::new("1 1:1 2000000000:1\n").fails(&["line 1", "limit"]);
    Files::new("1 4000000:1\n".repeat(2000)).fails(&["matrix"]);
    Files::new("@relation r\n@attribute g numeric\n@data\n{2000000000 1}\n").fails(&["line 4"]);
    Files::new(workbook(br#"<row r="4000000000"><c><v>1</v></c></row>"#)).fails(&["workbook"]);
}

#[test]
fn gzip_without_end_is_refused() {
    let (header, row) =
        (format!("gene{}\n", "\tA".repeat(5000)), format!("g{}\n", "\t0".repeat(5000)));
    for (unit, limit) in [("\n", "lines"), ("0", "times its size"), (&row, "times its size")] {
        let start = gzip(header.as_bytes());
        let member = gzip(unit.repeat((1 << 20) / unit.len()).as_bytes());
        Files::new([start, member.repeat(2000)].concat()).fails(&[limit, "limit"]);
    }
}

#[test]
fn a_workbook_without_end_is_refused() {
    Files::new(workbook(&vec![b' '; 70 << 20])).fails(&["times its size"]);
    let header = r#"<row><c t="str"><v>gene</v></c><c t="str"><v>A</v></c></row>"#;
    let rows =
        header.to_owned() + &r#"<row><c t="s"><v>0</v></c><c><v>1</v></c></row>"#.repeat(5000);
    let shared = format!("<si><t>{}</t></si>", "a".repeat(10 << 20));
    Files::new(workbook_with(rows.as_bytes(), "", &shared)).fails(&["times its size"]);
}

/// Runs itself again under the limit, where a failed allocation would abort the process.
#[test]
#[cfg(target_os = "linux")]
fn a_matrix_past_ulimit_is_refused() {
    const VARIABLE: &str = "GENEBAG_TOO_LARGE";
    if let Some(path) = std::env::var_os(VARIABLE) {
        return fails(genebag_io::Source::new(path).read().map(drop), &["memory"]);
    }
    const GENES: usize = 3_000_000;
    for text in [
        format!("gene\tA\n{}", "g\t1\n".repeat(GENES)),
        format!("sample{}\nA{}\n", "\tg".repeat(GENES), "\t1".repeat(GENES)),
        format!("@relation r\n{}@data\n{{0 1}}\n", "@attribute g real\n".repeat(GENES)),
        format!("1 {GENES}:1\n"),
    ] {
        let files = Files::new(text);
        let output = std::process::Command::new("sh")
            .args(["-c", "ulimit -v 300000 && exec \"$0\" a_matrix_past_ulimit_is_refused"])
            .arg(std::env::current_exe().unwrap())
            .env(VARIABLE, &files.source.matrix)
            .env("RAYON_NUM_THREADS", "2")
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}
