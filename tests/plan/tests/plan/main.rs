mod engine;
mod page;
mod testing;
