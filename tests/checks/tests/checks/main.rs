mod commands;
mod graph;
mod inputs;
mod stack;
mod whole_release;
