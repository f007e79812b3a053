use genebag_core::{Dataset, Labels};
use sha2::{Digest, Sha256};

/// SHA-256, in hexadecimal, of the ids, values, classes and groups.
///
/// It does not depend on the format of the file that they came from.
pub fn data_hash(data: &Dataset, labels: &Labels, class_names: &[String]) -> String {
    let mut hash = Sha256::new();
    let mut bytes = Vec::new();
    for texts in [data.sample_ids(), data.gene_ids(), class_names] {
        bytes.extend((texts.len() as u64).to_le_bytes());
        for text in texts {
            bytes.extend((text.len() as u64).to_le_bytes());
            bytes.extend(text.as_bytes());
        }
    }
    bytes.extend(
        labels.classes().iter().chain(labels.groups()).flat_map(|&n| (n as u64).to_le_bytes()),
    );
    hash.update(&bytes);
    for row in data.values().iter_rows() {
        bytes.resize(row.len() * 8, 0);
        for (bytes, &value) in bytes.as_chunks_mut().0.iter_mut().zip(row) {
            *bytes = if value.is_nan() { [0xff; 8] } else { value.to_le_bytes() };
        }
        hash.update(&bytes);
    }
    hexadecimal(&hash.finalize())
}

pub(crate) fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
