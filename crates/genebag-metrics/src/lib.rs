//! Success rates, margins, AUC, intervals, paired tests and calibration.
