//! No command destroys a result, an input or unfinished work.
