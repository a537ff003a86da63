//! Reads Pulumi programs in Python, for convert and for the examples in the docs.
