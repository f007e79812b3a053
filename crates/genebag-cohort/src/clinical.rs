//! Names of clinical columns, which a table may hold beside its genes.

use std::sync::LazyLock;

/// Clinical wherever they stand in a short name, as in `age_at_diagnosis`.
const WORDS: &str = "age sex gender race ethnicity bmi height weight smoker smoking menopause stage \
    grade size nodes gleason ecog karnofsky score diagnosis time day days weeks months year years \
    followup futime fustat status event survival censored recurrence relapse dfi dfs dss pfi pfs rfs dmfs";
/// Clinical only as the whole name, since genes and assays are also described with them.
const WHOLE_NAMES: &str = "os response target outcome death dead metastasis";
/// These make a feature's description of a clinical word: `sex determining region Y`.
const OF_FEATURES: &str = "protein gene mrna factor antigen homolog determining binding related \
    associated regulation motor comb lethal molecular zone";
const UNITS: [&str; 14] = [
    "/ml", "/dl", "g/l", "mol/l", "u/l", "/ul", "kg/m", "mmhg", "(kg)", "[kg]", "(cm)", "[cm]",
    "(mm)", "[mm]",
];
const MOST_WORDS: usize = 6;
const MOST_COLUMNS: usize = 300;

/// The places of the ids that hold a clinical word or a unit, in rising order.
#[doc(hidden)]
pub fn clinical_columns(ids: &[String]) -> Vec<usize> {
    let with_unit: Vec<bool> = ids.iter().map(|id| has_unit(id)).collect();
    // Where most columns have a unit, they are the panel itself.
    let units_tell = 2 * with_unit.iter().filter(|&&has| has).count() < ids.len();
    let is_clinical = |&gene: &usize| (units_tell && with_unit[gene]) || has_word(&ids[gene]);
    let clinical: Vec<usize> = (0..ids.len()).filter(is_clinical).collect();
    // No sheet has so many; the word is a part of how this platform names its features.
    if clinical.len() > MOST_COLUMNS { Vec::new() } else { clinical }
}

fn has_unit(id: &str) -> bool {
    if !id.contains(['/', '(', '[', 'H']) {
        return false;
    }
    let id = id.to_lowercase();
    let ends_a_word = |end: usize| !id[end..].starts_with(char::is_alphabetic);
    UNITS.iter().any(|unit| id.match_indices(unit).any(|(at, _)| ends_a_word(at + unit.len())))
}

fn has_word(id: &str) -> bool {
    static CLINICAL: LazyLock<Vec<&str>> = LazyLock::new(|| WORDS.split(' ').collect());
    let is_clinical = |word: &str| CLINICAL.iter().any(|own| own.eq_ignore_ascii_case(word));
    let is_in = |list: &str, word: &str| list.split(' ').any(|own| own.eq_ignore_ascii_case(word));
    if !words_of(id).any(is_clinical) {
        return id.bytes().all(|letter| letter.is_ascii_alphabetic()) && is_in(WHOLE_NAMES, id);
    }
    // `BMI-1`, which R writes `BMI.1`, and the worm's `age-1` are genes.
    let is_numbered = id.rsplit_once(['-', '.']).is_some_and(|(_, end)| end.parse::<u8>().is_ok());
    !is_numbered
        && words_of(id).count() <= MOST_WORDS
        && !words_of(id).any(|word| is_in(OF_FEATURES, word))
}

/// Parts a name at punctuation, and between the words of `TumorSize`.
#[doc(hidden)]
pub fn words_of(id: &str) -> impl Iterator<Item = &str> {
    id.split(|letter: char| !letter.is_alphanumeric()).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let starts_a_word = |three: &[u8]| {
                three[0].is_ascii_lowercase()
                    && three[1].is_ascii_uppercase()
                    && three[2].is_ascii_lowercase()
            };
            let end = rest.as_bytes().windows(3).position(starts_a_word);
            let (word, later) = rest.split_at(end.map_or(rest.len(), |last| last + 1));
            rest = later;
            (!word.is_empty()).then_some(word)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_clinical(id: &str) -> bool {
        clinical_columns(&[id.into(), "MYC".into(), "TP53".into()]) == [0]
    }

    #[test]
    fn words_and_units_inside_a_name_are_clinical() {
        let names = "Age|age_at_diagnosis|AgeAtDiagnosis|PSA [ng/mL]|Gleason score|days_to_death|\
                     OS.time|t.dmfs|Tumor size (cm)|LDH U/L|BP mmHg|ER status|target|OS_MONTHS|\
                     OS|futime|disease_specific_survival|estrogen_receptor_status|lymph_nodes_positive";
        for name in names.split('|') {
            assert!(is_clinical(name), "{name}");
        }
    }

    #[test]
    fn genes_that_resemble_them_are_not() {
        let names = "AGER|BMI1|BMI-1|age-1|OS9|Os01g0100100|Hoxb3os|PSA|target_1|Mm.1234|TIMELESS|\
                     SRY (sex determining region Y)|survival of motor neuron 1|programmed cell death 1|\
                     stage-specific embryonic antigen|AFFX-HUMTFRR/M11507_3_at|AML1/MLL|α-SMA|\
                     Os.1.1.S1_at|OS-9 precursor mRNA|BMI.1|Sex-lethal|GOBP_REGULATION_OF_CELL_SIZE";
        for name in names.split('|') {
            assert!(!is_clinical(name), "{name}");
        }
    }

    #[test]
    fn a_panel_may_have_units() {
        let ids = ["IL6 (pg/mL)", "TNF (pg/mL)", "Age", "CRP (mg/L)"].map(String::from);
        assert_eq!(clinical_columns(&ids), [2]);
    }
}
