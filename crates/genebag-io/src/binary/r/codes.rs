//! The word that starts an item. The codes of the types up to 25 are R's `SEXPTYPE`.

pub(super) const SYMBOL: i32 = 1;
pub(super) const PAIRLIST: i32 = 2;
pub(super) const CLOSURE: i32 = 3;
pub(super) const ENV: i32 = 4;
const PROMISE: i32 = 5;
pub(super) const CALL: i32 = 6;
pub(super) const SPECIAL: i32 = 7;
pub(super) const BUILTIN: i32 = 8;
pub(super) const TEXT: i32 = 9;
pub(super) const LOGICALS: i32 = 10;
pub(super) const INTEGERS: i32 = 13;
pub(super) const DOUBLES: i32 = 14;
pub(super) const COMPLEX: i32 = 15;
pub(super) const TEXTS: i32 = 16;
const DOTS: i32 = 17;
pub(super) const LIST: i32 = 19;
pub(super) const EXPRESSIONS: i32 = 20;
pub(super) const BYTECODE: i32 = 21;
pub(super) const POINTER: i32 = 22;
pub(super) const WEAK: i32 = 23;
pub(super) const RAW: i32 = 24;
pub(super) const S4: i32 = 25;
pub(super) const ALTREP: i32 = 238;
pub(super) const PAIRLIST_WITH_ATTRIBUTES: i32 = 239;
pub(super) const CALL_WITH_ATTRIBUTES: i32 = 240;
const BASE_ENV: i32 = 241;
const EMPTY_ENV: i32 = 242;
pub(super) const REPEATED_CALL: i32 = 243;
pub(super) const CALL_TO_REPEAT: i32 = 244;
pub(super) const PERSISTENT: i32 = 247;
pub(super) const PACKAGE: i32 = 248;
pub(super) const NAMESPACE: i32 = 249;
const BASE_NAMESPACE: i32 = 250;
const MISSING_ARG: i32 = 251;
const UNBOUND: i32 = 252;
const GLOBAL_ENV: i32 = 253;
const NIL: i32 = 254;
pub(super) const REFERENCE: i32 = 255;

#[derive(Clone, Copy)]
pub(super) struct Flags(pub(super) i32);

impl Flags {
    pub(super) fn kind(self) -> i32 {
        self.0 & 0xff
    }

    /// Whether nothing follows: `NULL`, or one of R's own environments and markers.
    pub(super) fn is_constant(self) -> bool {
        let constants =
            [NIL, BASE_ENV, EMPTY_ENV, GLOBAL_ENV, BASE_NAMESPACE, MISSING_ARG, UNBOUND];
        constants.contains(&self.kind())
    }

    pub(super) fn is_pair(self) -> bool {
        matches!(self.kind(), PAIRLIST | CALL | CLOSURE | PROMISE | DOTS)
    }

    pub(super) fn can_be_referred_to(self) -> bool {
        matches!(self.kind(), SYMBOL | ENV | POINTER | WEAK | NAMESPACE | PACKAGE | PERSISTENT)
    }

    pub(super) fn has_attributes(self) -> bool {
        self.has_bit(9)
    }

    pub(super) fn has_tag(self) -> bool {
        self.has_bit(10)
    }

    pub(super) fn is_latin1(self) -> bool {
        self.has_bit(14)
    }

    pub(super) fn is_utf8(self) -> bool {
        self.has_bit(15)
    }

    /// Counted from 1, unless it is too high and follows in a word of its own.
    pub(super) fn reference(self) -> Option<usize> {
        Some((self.0.cast_unsigned() >> 8) as usize).filter(|&number| number > 0)
    }

    fn has_bit(self, bit: u32) -> bool {
        self.0 >> bit & 1 == 1
    }
}
