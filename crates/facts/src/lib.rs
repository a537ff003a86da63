//! Facts read from a provider's docs: allowed values, defaults and limits.
