use genebag_io::{Source, profile_name};

use crate::same::*;

const PACKED: [&str; 4] = ["logged.tsv.bz2", "logged.tsv.xz", "logged.tsv.zst", "parallel.tsv.zst"];

#[test]
fn every_stream_of_a_packed_file_is_read() {
    assert_all_hold("logged.tsv", &PACKED);
    assert!(PACKED[..3].iter().all(|name| profile_name(name.as_ref()) == "logged"));
}

#[test]
fn a_changed_byte_is_noticed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for name in PACKED {
        let mut bytes = std::fs::read(fixture(name)).unwrap();
        let place = bytes.len() - 40;
        bytes[place] ^= 1;
        std::fs::write(&file, bytes).unwrap();
        assert_refused(&Source::new(file.path()), &["damaged or cut short"]);
    }
}
