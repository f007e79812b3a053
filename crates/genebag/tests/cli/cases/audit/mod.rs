//! Results that are too good, and what the audit says of them.
