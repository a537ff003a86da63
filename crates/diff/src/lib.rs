//! What changed between two provider releases, and which stacks it touches.
