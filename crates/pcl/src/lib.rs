//! Reads and types Pulumi's PCL, for import and convert.
