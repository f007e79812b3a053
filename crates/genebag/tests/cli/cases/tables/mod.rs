//! Plain tables as people and programs write them.
