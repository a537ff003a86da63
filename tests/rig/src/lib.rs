//! The real Pulumi engine and Google's real provider, with no cloud.
