//! Embeds the runtime's source and our lock file, which the CLI writes into users' projects.
//!
//! Each runtime crate names its own folder through `links` metadata. That holds in a checkout and among the unpacked
//! archives of `cargo package`, where the crates are not siblings.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The folder under `sdks/`, the variable that locates the source, and its folder in a checkout.
const CARRIED: [(&str, &str, &str); 3] = [
    ("pulumi", "DEP_PULUMI_RUST_SOURCE", "pulumi"),
    ("pulumi-recorder", "DEP_PULUMI_RUST_RECORDER_SOURCE", "recorder"),
    ("pulumi-wire", "DEP_PULUMI_RUST_WIRE_SOURCE", "wire"),
];
/// The crates of a checkout whose code decides what a generated SDK holds.
const GENERATORS: [&str; 6] = ["codegen", "facts", "program", "project", "python", "schema"];

fn main() {
    let own = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it"));
    // A packaged crate has a lock file of its own, and manifests that inherit nothing.
    let packaged = own.join("Cargo.toml.orig").exists();
    let root = if packaged { own.clone() } else { own.join("../..") };
    let mut identity = DefaultHasher::new();
    env!("CARGO_PKG_VERSION").hash(&mut identity);
    let mut embed = |file: &Path| {
        fs::read(file).unwrap_or_else(|error| panic!("cannot read {}: {error}", file.display())).hash(&mut identity);
        format!("include_str!({:?})", file.display().to_string())
    };

    let mut code = String::from("const CRATES: &[Carried] = &[\n");
    for (folder, variable, sibling) in CARRIED {
        let source = env::var_os(variable).map_or_else(|| own.join("..").join(sibling), PathBuf::from);
        let manifest = embed(watch(&source.join("Cargo.toml")));
        writeln!(code, "Carried {{ folder: {folder:?}, manifest: {manifest}, files: &[").unwrap();
        for file in files_under(watch(&source.join("src"))) {
            let name = file.strip_prefix(&source).unwrap().to_string_lossy().replace('\\', "/");
            writeln!(code, "({name:?}, {}),", embed(&file)).unwrap();
        }
        code.push_str("] },\n");
    }
    writeln!(code, "];\nconst ROOT_MANIFEST: &str = {};", embed(watch(&root.join("Cargo.toml")))).unwrap();
    writeln!(code, "const LOCK_FILE: &str = include_str!({:?});", root.join("Cargo.lock").display().to_string())
        .unwrap();
    if !packaged {
        // Commits share a version number, so only the source tells their generators apart.
        for generator in GENERATORS {
            files_under(watch(&own.join("..").join(generator).join("src"))).iter().for_each(|file| drop(embed(file)));
        }
    }
    println!("cargo::rustc-env=GENERATOR_IDENTITY={:016x}", identity.finish());
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("carried.rs"), code).unwrap();
}

fn watch(path: &Path) -> &Path {
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("cannot read {}: {error}", folder.display()));
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| !path.file_name().unwrap().to_string_lossy().starts_with('.'));
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}
