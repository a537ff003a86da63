//! A stand-in for the Pulumi engine that records what a program asks for.
