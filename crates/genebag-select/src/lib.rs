//! Gene filters: Golub, Welch, between/within ratio and recursive elimination.
