//! Reads stack exports and previews.
