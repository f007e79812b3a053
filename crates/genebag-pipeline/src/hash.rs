use genebag_core::{Dataset, Labels};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

/// SHA-256, in hexadecimal, of the ids, classes and groups, and of each sample's own SHA-256.
///
/// It does not depend on the format of the file that they came from.
pub fn data_hash(data: &Dataset, labels: &Labels, class_names: &[String]) -> String {
    let numbers = [labels.classes(), labels.groups()].concat();
    hash_of(data, class_names, &numbers)
}

/// As [`data_hash`], of samples that have no classes.
pub(crate) fn unlabelled_hash(data: &Dataset) -> String {
    hash_of(data, &[], &[])
}

fn hash_of(data: &Dataset, class_names: &[String], numbers: &[usize]) -> String {
    let mut hash = Sha256::new();
    let mut bytes = Vec::new();
    for texts in [data.sample_ids(), data.gene_ids(), class_names] {
        bytes.extend((texts.len() as u64).to_le_bytes());
        for text in texts {
            bytes.extend((text.len() as u64).to_le_bytes());
            bytes.extend(text.as_bytes());
        }
    }
    bytes.extend(numbers.iter().flat_map(|&n| (n as u64).to_le_bytes()));
    hash.update(&bytes);
    let values = data.values();
    let rows = (0..values.rows()).into_par_iter().map(|sample| row_hash(values.row(sample)));
    hash.update(rows.collect::<Vec<_>>().as_flattened());
    hexadecimal(&hash.finalize())
}

/// Extends a [`data_hash`] by each sample's batch.
pub fn hash_with_batches(data_hash: &str, batches: &[Option<String>]) -> String {
    let mut hash = Sha256::new_with_prefix(data_hash);
    for batch in batches {
        let name = batch.as_deref().unwrap_or_default();
        hash.update((name.len() as u64).to_le_bytes());
        hash.update(name);
    }
    hexadecimal(&hash.finalize())
}

fn row_hash(row: &[f64]) -> [u8; 32] {
    let mut hash = Sha256::new();
    let mut buffer = [[0; 8]; 512];
    for values in row.chunks(buffer.len()) {
        for (bytes, &value) in buffer.iter_mut().zip(values) {
            *bytes = if value.is_nan() { [0xff; 8] } else { value.to_le_bytes() };
        }
        hash.update(buffer[..values.len()].as_flattened());
    }
    hash.finalize().into()
}

pub(crate) fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
