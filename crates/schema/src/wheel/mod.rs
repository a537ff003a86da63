//! Reads the model out of a provider's Python SDK. The code is parsed and never run.

mod annotations;
mod archive;
mod classes;
mod functions;
mod layout;
mod outline;
mod resources;
mod syntax;
mod types;

use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;
use ruff_python_ast::Stmt;

use self::annotations::Scope;
pub(crate) use self::archive::MAX_ARCHIVE_BYTES;
pub use self::archive::{Archive, ArchiveFile};
pub(crate) use self::layout::{Layout, USE_A_SCHEMA};
use self::outline::Outline;
pub(crate) use self::types::settle_references;
use crate::model::*;

/// Freeing a syntax tree recurses once for each level, so the deepest one that an outline can hold needs this much.
const STACK_BYTES: usize = 128 << 20;

static READERS: LazyLock<Result<rayon::ThreadPool, rayon::ThreadPoolBuildError>> =
    LazyLock::new(|| rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build());

/// Runs `work` on the threads that may parse Python.
pub(crate) fn on_reader_threads<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    READERS.as_ref().map_err(|error| anyhow!("cannot start a thread: {error}"))?.install(work)
}

/// Everything in one module, added to `header`. The root module also holds the provider and its config.
pub(crate) fn read_module(archive: &Archive, layout: &Layout, header: &Package, module: &str) -> Result<Package> {
    let config = format!("{}/config/vars.py", layout.root);
    let mut files = Vec::new();
    for (folder, _) in layout.modules.iter().filter(|(_, name)| *name == module) {
        let prefix = format!("{}/{folder}", layout.root);
        let first = archive.files().partition_point(|file| file.path < prefix);
        for file in archive.files()[first..].iter().take_while(|file| file.path.starts_with(&prefix)) {
            let Some((parent, name)) = layout::split_path(&layout.root, &file.path) else { continue };
            let holds_definitions = !name.starts_with('_') || matches!(name, "_inputs.py" | "_enums.py");
            if (parent == folder && holds_definitions) || (folder.is_empty() && file.path == config) {
                files.push((Scope { layout, folder, module }, name, file));
            }
        }
    }
    let read = |(scope, name, file): &(Scope, &str, &ArchiveFile)| {
        read_file(*scope, name, &archive.read_text(file)?).with_context(|| format!("in {}", file.path))
    };
    let parts: Vec<Package> = on_reader_threads(|| files.par_iter().with_max_len(1).map(read).collect())?;

    let mut package = header.clone();
    // The files are sorted, so `_inputs.py` comes before `outputs.py`.
    for mut part in parts {
        std::mem::take(&mut part.types).into_iter().for_each(|(token, ty)| types::add(&mut package, token, ty));
        package.absorb(part);
    }
    // Python's config getters return anything structured as JSON text, and show no secrecy.
    for (name, variable) in &mut package.config {
        if let Some(input) = package.provider.inputs.get(name) {
            (variable.ty, variable.secret) = (input.ty.clone(), input.secret);
        }
    }
    settle_references(&mut package, &|token| !token.contains(':') || header.module_of(token) == module);
    crate::fixups::apply(&mut package);
    Ok(package)
}

fn read_file(scope: Scope, name: &str, source: &str) -> Result<Package> {
    let outline = Outline::new(source)?;
    let parsed = ruff_python_parser::parse_module(&outline.text).map_err(|error| {
        let line = outline.source_line(source, error.location.start().to_usize());
        anyhow!("line {line} is not valid Python: {}", pulumi_rust_text::terminal(&error.error.to_string()))
    })?;
    let statements = &parsed.syntax().body[..];

    let mut package = Package::default();
    for class in statements.iter().filter_map(Stmt::as_class_def_stmt) {
        if matches!(name, "_inputs.py" | "outputs.py" | "_enums.py") {
            types::read(scope, class).into_iter().for_each(|(token, ty)| types::add(&mut package, token, ty));
        } else if class.name.as_str() == "_ExportableConfig" {
            package.config = classes::config(scope, class);
        } else if resources::is_resource(class) && resources::read(scope, statements, class, &mut package).is_none() {
            let name = scope.python_name(&class.name);
            package.skipped.push(format!("{name} is written by hand in Python, so the wheel does not describe it."));
        }
    }
    let definitions = || statements.iter().filter_map(Stmt::as_function_def_stmt);
    for definition in definitions() {
        let lifted_name = format!("{}_output", definition.name.trim_end_matches("_output"));
        let lifted = definitions().find(|other| other.name.as_str() == lifted_name);
        // A blocking form comes first, and where there is one the `_output` form adds nothing.
        if package.functions.is_empty() {
            package.functions.extend(functions::read(scope, statements, definition, lifted));
        }
    }
    Ok(package)
}
