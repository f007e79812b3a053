//! The barcodes of TCGA and TARGET, which name a patient and then ever smaller parts of a tissue.
//!
//! `TCGA-02-0001-01C-01D-0182-01` is a project, a site and a patient; a sample type and a vial; a
//! portion and an analyte; a plate; and a centre.

use crate::names::loose_id;

pub(crate) struct Barcode {
    /// The patient's barcode, and then that with each further field, in one spelling.
    pub(crate) prefixes: Vec<String>,
    sample_type: Option<u8>,
}

impl Barcode {
    pub(crate) fn parse(id: &str) -> Option<Self> {
        let has = |word: &[u8]| {
            id.as_bytes().windows(word.len()).any(|own| own.eq_ignore_ascii_case(word))
        };
        if !has(b"tcga") && !has(b"target") {
            return None;
        }
        let id = loose_id(id);
        let parts: Vec<&str> = id.split(['.', '_']).collect();
        let ["tcga" | "target", site, patient, ref rest @ ..] = parts[..] else { return None };
        if site.len() != 2 || patient.len() < 4 || rest.len() > 4 {
            return None;
        }
        let mut fields = Vec::new();
        for (index, &part) in rest.iter().enumerate() {
            if index < 2 {
                let (number, letter) = part.split_at_checked(2)?;
                if number.parse::<u8>().is_err() || letter.len() > 1 {
                    return None;
                }
                fields.extend([number, letter]);
            } else {
                fields.push(part);
            }
        }
        let mut prefixes = vec![parts[..3].join("-")];
        for field in fields.iter().filter(|field| !field.is_empty()) {
            prefixes.push(format!("{}-{field}", prefixes[prefixes.len() - 1]));
        }
        Some(Self { prefixes, sample_type: fields.first().and_then(|code| code.parse().ok()) })
    }

    pub(crate) fn patient(&self) -> &String {
        &self.prefixes[0]
    }

    pub(crate) fn whole(&self) -> &String {
        &self.prefixes[self.prefixes.len() - 1]
    }

    /// The sample types from 10 to 19 are normal tissues, and those to 29 are controls.
    pub(crate) fn is_normal(&self) -> bool {
        matches!(self.sample_type, Some(10..=29))
    }
}
