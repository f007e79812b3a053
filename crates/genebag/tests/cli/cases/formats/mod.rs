//! Formats, encodings and sheets, read as their own tools read them.

mod options;
mod own_tools;
mod reading;
mod sheets;
