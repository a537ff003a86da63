//! One small, Rust-shaped program tree and its printer. The PCL and Python front ends both lower to it.
//!
//! ```
//! use pulumi_rust_program::{Expr, Stmt, print_statements};
//!
//! let arguments = Expr::closure(["b"], Expr::path("b").method("location", [Expr::str("EU")]));
//! let bucket = Expr::call("storage::Bucket::new", [Expr::path("cx"), Expr::str("lake"), arguments]);
//! assert_eq!(
//!     print_statements(&[Stmt::bind("lake", bucket)]),
//!     "let lake = storage::Bucket::new(cx, \"lake\", |b| b.location(\"EU\"));\n"
//! );
//! ```

mod expr;
mod item;
mod print;

pub use expr::{Arm, Block, Bracket, Expr, Stmt, format_text};
pub use item::{Field, File, Function, Head, Item};
pub use print::{print_expression, print_file, print_statements};
