//! Finds the mistakes in a stack that the cloud would refuse.
