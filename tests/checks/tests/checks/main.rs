mod commands;
mod graph;
mod inputs;
mod policies;
mod stack;
mod whole_release;
