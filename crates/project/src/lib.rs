//! A user's project on disk: its manifests, pinned providers, SDKs and build.
