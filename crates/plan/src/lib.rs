//! Plans without an engine, compares them with a stack, and reports them.
