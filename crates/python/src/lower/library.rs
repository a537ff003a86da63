//! The parts of Python's standard library that Pulumi programs use.

use pulumi_rust_program::Expr as Code;

use super::call::Arguments;
use super::text::Piece;
use super::{Lowered, Lowerer};
use crate::catalog::Catalog;
use crate::types::{Timing, Ty};
use crate::value::Val;

/// Libraries whose import does nothing that a deployment could see.
const INERT: &str = "__future__ abc base64 collections copy dataclasses datetime dotenv enum functools glob hashlib ipaddress \
    itertools json logging math os pathlib pulumi pydantic random re secrets string subprocess sys tempfile textwrap time \
    typing typing_extensions uuid yaml zipfile";

pub fn is_known_library(path: &str, catalog: &Catalog) -> bool {
    let top = path.split('.').next().unwrap_or("");
    INERT.split(' ').any(|name| name == top) || catalog.has(top)
}

/// One name for what can be imported in several ways: `pulumi.asset.FileAsset` is `pulumi.FileAsset`.
pub fn canonical(path: &str) -> String {
    let path = path.strip_prefix("builtins.").unwrap_or(path);
    let inner = ["asset", "config", "invoke", "metadata", "output", "resource", "runtime", "stack_reference"];
    match path.strip_prefix("pulumi.").and_then(|rest| rest.split_once('.')) {
        Some((module, name)) if inner.contains(&module) => format!("pulumi.{name}"),
        _ => path.to_owned(),
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn call_external(&mut self, path: &str, arguments: &mut Arguments<'a>) -> Lowered<Val<'a>> {
        let name = canonical(path);
        match name.split_once('.') {
            None if path.starts_with("builtins.") => self.builtin(&name, arguments),
            Some(("pulumi", member)) => self.core_call(member, arguments),
            Some((sdk, _)) if self.catalog.has(sdk) => self.provider_call(path, arguments),
            _ => self.library_call(&name, arguments),
        }
    }

    fn library_call(&mut self, name: &str, arguments: &mut Arguments<'a>) -> Lowered<Val<'a>> {
        let string = |code: Code| Val::new(code, Ty::Str);
        Ok(match name {
            "json.dumps" => self.json_dumps(arguments, Timing::Plain)?,
            "json.loads" | "json.load" => {
                let text = self.argument(arguments, "s")?;
                let text = if matches!(text.ty, Ty::File { .. }) {
                    self.file_method(text, "read")?
                } else {
                    self.as_text(text)?
                };
                Val::new(self.try_helper("json_loads", [text.borrowed()]), Ty::Dynamic)
            }
            "yaml.safe_load" => {
                let text = self.argument(arguments, "stream")?;
                let text = if matches!(text.ty, Ty::File { .. }) {
                    self.file_method(text, "read")?
                } else {
                    self.as_text(text)?
                };
                Val::new(self.try_helper("yaml_load", [text.borrowed()]), Ty::Dynamic)
            }
            "os.getenv" | "os.environ.get" => {
                let found =
                    Code::call("std::env::var", [self.text_argument(arguments, "key")?.input()]).method("ok", []);
                let found = Val::new(found, Ty::Str.optional());
                match self.optional_argument(arguments, "default")? {
                    Some(default) => self.fallback(found, default, false)?,
                    None => found,
                }
            }
            "os.path.join" | "pathlib.Path" | "pathlib.PurePath" => {
                let parts = self.remaining(arguments)?;
                self.joined_path(parts)?
            }
            // The project's files keep their places beside `Pulumi.yaml`, where the program runs.
            "os.path.abspath" | "os.path.realpath" => {
                self.report(
                    arguments.site,
                    crate::Severity::Warning,
                    "this path stays relative to the project's folder".to_owned(),
                );
                self.text_argument(arguments, "path")?
            }
            "os.getcwd" | "pathlib.Path.cwd" => string(
                self.attempt(Code::call("std::env::current_dir", [])).method("display", []).method("to_string", []),
            ),
            "os.path.dirname" | "os.path.basename" | "os.listdir" | "base64.b64encode" | "base64.b64decode"
            | "textwrap.dedent" => {
                let text = self.text_argument(arguments, "s")?;
                match (name, text.text().and_then(|path| path.rsplit_once('/'))) {
                    ("os.path.dirname", Some((folder, _))) if !folder.is_empty() => Val::literal(folder),
                    ("os.path.dirname", _) => string(self.helper("dirname", [text.borrowed()])),
                    ("os.path.basename", _) => string(self.helper("basename", [text.borrowed()])),
                    ("os.listdir", _) => Val::new(self.try_helper("list_folder", [text.borrowed()]), Ty::Str.list()),
                    ("base64.b64encode", _) => string(self.helper("base64_encode", [text.borrowed()])),
                    ("base64.b64decode", _) => string(self.try_helper("base64_decode", [text.borrowed()])),
                    _ => string(self.helper("dedent", [text.borrowed()])),
                }
            }
            "os.path.exists" | "os.path.isfile" | "os.path.isdir" => {
                let path = self.text_argument(arguments, "path")?;
                self.string_method(
                    path,
                    &name["os.path.".len()..].replace("isfile", "is_file").replace("isdir", "is_dir"),
                    arguments,
                )?
            }
            "time.time" => {
                let now = self.attempt(Code::path("std::time::UNIX_EPOCH").method("elapsed", []));
                Val::new(now.method("as_secs_f64", []), Ty::Float)
            }
            "copy.copy" | "copy.deepcopy" => {
                let value = self.argument(arguments, "x")?;
                Val::new(value.owned(), value.ty)
            }
            "typing.cast" => {
                arguments.next("typ");
                self.argument(arguments, "val")?
            }
            "dotenv.load_dotenv" => Val::unit(self.helper("load_dotenv", [])),
            "hashlib.sha256" => {
                let text = self.text_argument(arguments, "string")?;
                string(self.helper("sha256", [text.borrowed()]))
            }
            "re.sub" => {
                let [pattern, replacement, text] =
                    ["pattern", "repl", "string"].map(|name| self.text_argument(arguments, name));
                let replacement = replacement?;
                if replacement.text().is_none_or(|text| text.contains('\\')) {
                    refuse!("`re.sub` is only converted with a literal replacement that names no group");
                }
                string(self.try_helper("substitute", [pattern?.borrowed(), replacement.code, text?.borrowed()]))
            }
            "sys.exit" => self.exit(arguments)?,
            "logging.basicConfig" => {
                arguments.named.clear();
                Val::nothing()
            }
            "logging.debug" | "logging.info" | "logging.warning" | "logging.error" => {
                self.log(&name["logging.".len()..], arguments)?
            }
            _ if name.starts_with("pulumi_") || name.starts_with("pulumiverse_") => {
                refuse!("the package `{}` was not loaded", name.split('.').next().unwrap_or(""))
            }
            _ => refuse!("`{name}` is not converted"),
        })
    }

    /// `os.environ[name]`
    pub(super) fn required_variable(&mut self, name: Val<'a>) -> Lowered<Val<'a>> {
        let name = self.as_text(name)?;
        let message = format!(
            "the environment variable {}is not set",
            name.text().map_or(String::new(), |name| format!("{name} "))
        );
        let found =
            Code::call("std::env::var", [name.input()]).method("map_err", [Code::closure(["_"], Code::str(message))]);
        Ok(Val::new(self.attempt(found), Ty::Str))
    }

    pub(super) fn joined_path(&mut self, parts: Vec<Val<'a>>) -> Lowered<Val<'a>> {
        let mut parts = parts.into_iter().map(|part| self.as_text(part)).collect::<Lowered<Vec<_>>>()?;
        let is_relative = |part: &Val| {
            part.text().is_some_and(|text| !text.is_empty() && !text.starts_with('/') && !text.ends_with('/'))
        };
        if parts.len() == 1 {
            return Ok(Val { place: None, ..parts.remove(0) });
        } else if parts.iter().all(is_relative) {
            let pieces = parts.into_iter().flat_map(|part| [Piece::Text("/".to_owned()), Piece::value(part)]);
            return self.interpolate(pieces.skip(1).collect(), Timing::Plain);
        }
        let parts = Code::Array(parts.iter().map(Val::as_str).collect());
        Ok(Val::new(self.helper("join_path", [parts.borrowed()]), Ty::Str))
    }

    pub(super) fn open(&mut self, arguments: &mut Arguments<'a>) -> Lowered<Val<'a>> {
        let path = self.text_argument(arguments, "file")?;
        let mode = self.optional_argument(arguments, "mode")?;
        self.utf8_only(arguments)?;
        match mode.as_ref().map(Val::text) {
            mode @ (None | Some(Some("r" | "rt" | "rb"))) => Ok(Val::held(
                path.borrowed(),
                Ty::File { is_binary: mode == Some(Some("rb")) },
                crate::value::Hold::Slice,
            )),
            _ => refuse!("a file is only converted for reading"),
        }
    }

    pub(super) fn file_method(&mut self, file: Val<'a>, name: &str) -> Lowered<Val<'a>> {
        match name {
            "read" if file.ty == (Ty::File { is_binary: true }) => {
                Ok(Val::new(self.try_helper("read_exactly", [file.borrowed()]), Ty::Str))
            }
            "read" => Ok(Val::new(self.try_helper("read_text", [file.borrowed()]), Ty::Str)),
            "close" => Ok(Val::nothing()),
            _ => refuse!("the file method `{name}` is not converted; use `read`"),
        }
    }
}
