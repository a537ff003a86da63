//! Python's behaviour, where the converted program depends on it and Rust's differs.

use pulumi::prelude::*;
use pulumi::{IndexMap, Result, Value};

/// `gcp.config.project`, `region` or `zone`: the stack's config, or else the environment.
pub fn gcp_setting(cx: &Context, key: &str) -> Result<Option<String>> {
    let variables: &[&str] = match key {
        "project" => &["GOOGLE_PROJECT", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT", "CLOUDSDK_CORE_PROJECT"],
        "region" => &["GOOGLE_REGION", "GCLOUD_REGION", "CLOUDSDK_COMPUTE_REGION"],
        _ => &["GOOGLE_ZONE", "GCLOUD_ZONE", "CLOUDSDK_COMPUTE_ZONE"],
    };
    let configured = cx.config_in("gcp").get::<String>(key)?.filter(|value| !value.is_empty());
    Ok(configured.or_else(|| variables.iter().find_map(|name| std::env::var(name).ok())))
}

/// `bool(value)`
pub fn truthy(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => *number != 0.0,
        Value::String(string) => !string.is_empty(),
        Value::List(list) => !list.is_empty(),
        Value::Map(map) => !map.is_empty(),
        _ => true,
    }
}

/// `str(value)`
pub fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| repr(value), str::to_owned)
}

/// `repr(value)`. A whole number is written as an integer.
pub fn repr(value: &Value) -> String {
    match value {
        Value::Null => "None".to_owned(),
        Value::Bool(flag) => if *flag { "True" } else { "False" }.to_owned(),
        Value::Number(number) => value.as_i64().map_or_else(|| float_text(*number), |whole| whole.to_string()),
        Value::String(string) => {
            let quote = if string.contains('\'') && !string.contains('"') { '"' } else { '\'' };
            let escaped = string.replace('\\', "\\\\").replace(quote, &format!("\\{quote}"));
            format!("{quote}{}{quote}", escaped.replace('\n', "\\n").replace('\r', "\\r").replace('\t', "\\t"))
        }
        Value::List(list) => format!("[{}]", list.iter().map(repr).collect::<Vec<_>>().join(", ")),
        Value::Map(map) => {
            let pairs = map.iter().map(|(key, value)| format!("{}: {}", repr(&key.into()), repr(value)));
            format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
        }
        other => other.kind().to_owned(),
    }
}

/// `str(number)`
pub fn float_text(number: f64) -> String {
    let written = format!("{number:?}");
    match written.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) => format!("{digits}e{exponent:+03}"),
        None => written,
    }
}

fn mismatch(expected: &str, value: &Value) -> pulumi::Error {
    format!("expected {expected}, found {}", value.kind()).into()
}

pub fn string(value: &Value) -> Result<String> {
    value.as_str().map(str::to_owned).ok_or_else(|| mismatch("a string", value))
}

pub fn int(value: &Value) -> Result<i64> {
    value.as_i64().ok_or_else(|| mismatch("an integer", value))
}

pub fn float(value: &Value) -> Result<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).ok_or_else(|| mismatch("a number", value))
}

/// `int(value)`
pub fn parse_int(value: &Value) -> Result<i64> {
    let number = value.as_f64().map(|number| number as i64).or(value.as_bool().map(i64::from));
    number.or_else(|| value.as_str()?.trim().parse().ok()).ok_or_else(|| mismatch("an integer", value))
}

/// What a loop over the value yields: a list's elements, or a dict's keys.
pub fn elements(value: &Value) -> Result<Vec<Value>> {
    let keys = || Some(value.as_map()?.keys().map(Value::from).collect());
    value.as_list().map(<[_]>::to_vec).or_else(keys).ok_or_else(|| mismatch("a list", value))
}

pub fn entries(value: &Value) -> Result<IndexMap<String, Value>> {
    value.as_map().cloned().ok_or_else(|| mismatch("a map", value))
}

/// `container[key]`
pub fn item(container: &Value, key: impl Into<Value>) -> Result<Value> {
    let key = key.into();
    let found = match (container.as_list(), key.as_i64()) {
        (Some(list), Some(index @ ..0)) => list.iter().nth_back((-index - 1) as usize),
        (Some(list), Some(index)) => list.get(index as usize),
        _ => container.as_map().zip(key.as_str()).and_then(|(map, key)| map.get(key)),
    };
    Ok(found.ok_or_else(|| format!("{} has no item {key:?}", container.kind()))?.clone())
}

/// `dict.get(key)`
pub fn get(dict: &Value, key: &str) -> Value {
    dict.get(key).cloned().unwrap_or_default()
}

/// `dict.get(key, default)`
pub fn get_or(dict: &Value, key: &str, default: impl Into<Value>) -> Value {
    dict.as_map().and_then(|map| map.get(key)).cloned().unwrap_or_else(|| default.into())
}

/// `dict[key] = value`
pub fn set_item(dict: &mut Value, key: &str, value: Value) -> Result<()> {
    let Value::Map(map) = dict else { return Err(mismatch("a map", dict)) };
    map.insert(key.to_owned(), value);
    Ok(())
}

pub fn append(list: &mut Value, value: Value) -> Result<()> {
    let Value::List(list) = list else { return Err(mismatch("a list", list)) };
    list.push(value);
    Ok(())
}

/// `wanted in container`
pub fn contains(container: &Value, wanted: &Value) -> bool {
    match (container, wanted.as_str()) {
        (Value::Map(map), Some(key)) => map.contains_key(key),
        (Value::String(whole), Some(part)) => whole.contains(part),
        _ => container.as_list().is_some_and(|list| list.contains(wanted)),
    }
}

/// `left + right`
pub fn add(left: &Value, right: &Value) -> Result<Value> {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => Ok(Value::from(left + right)),
        (Value::String(left), Value::String(right)) => Ok(Value::from(format!("{left}{right}"))),
        (Value::List(left), Value::List(right)) => Ok(Value::List([&left[..], right].concat())),
        _ => Err(mismatch(left.kind(), right)),
    }
}

/// `{**a, **b}`
pub fn merge<K: std::hash::Hash + Eq, V, const N: usize>(maps: [IndexMap<K, V>; N]) -> IndexMap<K, V> {
    maps.into_iter().flatten().collect()
}

pub fn sorted<T: Clone + Ord>(list: &[T]) -> Vec<T> {
    let mut list = list.to_vec();
    list.sort();
    list
}

/// `set(list)`, in the order of first appearance.
pub fn distinct<T: Clone + PartialEq>(list: &[T]) -> Vec<T> {
    let firsts = list.iter().enumerate().filter(|(index, element)| !list[..*index].contains(element));
    firsts.map(|(_, element)| element.clone()).collect()
}

/// `list[start:end]`, where a negative bound counts from the end and none is out of range.
pub fn slice<T: Clone>(list: &[T], range: impl std::ops::RangeBounds<i64>) -> Vec<T> {
    let length = list.len() as i64;
    let position = |bound: std::ops::Bound<&i64>, open| match bound {
        std::ops::Bound::Included(&index) | std::ops::Bound::Excluded(&index) => {
            if index < 0 { index + length } else { index }.clamp(0, length) as usize
        }
        std::ops::Bound::Unbounded => open,
    };
    list.get(position(range.start_bound(), 0)..position(range.end_bound(), list.len())).unwrap_or_default().to_vec()
}

/// `string[start:end]`
pub fn substring(string: &str, range: impl std::ops::RangeBounds<i64>) -> String {
    slice(&string.chars().collect::<Vec<_>>(), range).into_iter().collect()
}

pub fn rsplit(string: &str, separator: &str, limit: usize) -> Vec<String> {
    let mut parts: Vec<String> = string.rsplitn(limit + 1, separator).map(str::to_owned).collect();
    parts.reverse();
    parts
}

pub fn capitalize(string: &str) -> String {
    let mut letters = string.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters.flat_map(char::to_lowercase)).collect()
}

pub fn title(string: &str) -> String {
    string.split_inclusive(|letter: char| !letter.is_alphabetic()).map(capitalize).collect()
}

/// `textwrap.dedent`
pub fn dedent(string: &str) -> String {
    let content = |line: &str| line.trim_start_matches([' ', '\t']).len();
    let filled = string.split('\n').filter(|line| content(line) > 0);
    let margin = filled.map(|line| line.len() - content(line)).min().unwrap_or(0);
    string.split('\n').map(|line| if content(line) > 0 { &line[margin..] } else { "" }).collect::<Vec<_>>().join("\n")
}

/// `template.format(…)`, for fields with no format of their own.
pub fn format(template: &str, fields: &[(&str, &str)]) -> Result<String> {
    let (mut filled, mut rest, mut position) = (String::new(), template, 0);
    while let Some(brace) = rest.find(['{', '}']) {
        let (before, from) = rest.split_at(brace);
        filled.push_str(before);
        if from[1..].starts_with(&from[..1]) {
            filled.push_str(&from[..1]);
            rest = &from[2..];
            continue;
        }
        let (name, after) = from[1..].split_once('}').ok_or("the template has an unmatched brace")?;
        let name = if name.is_empty() { position.to_string() } else { name.to_owned() };
        let field = fields.iter().find(|field| field.0 == name);
        filled.push_str(field.ok_or_else(|| format!("nothing fills the template's field `{name}`"))?.1);
        (rest, position) = (after, position + 1);
    }
    Ok(filled + rest)
}

/// `dividend // divisor`
pub fn floor_divide(dividend: i64, divisor: i64) -> i64 {
    (dividend - modulo(dividend, divisor)) / divisor
}

/// `dividend % divisor`, which has the divisor's sign.
pub fn modulo(dividend: i64, divisor: i64) -> i64 {
    (dividend % divisor + divisor) % divisor
}

/// `open(path).read()`, which turns every line end into `\n`.
pub fn read_text(path: &str) -> Result<String> {
    Ok(read_exactly(path)?.replace("\r\n", "\n").replace('\r', "\n"))
}

/// `open(path, "rb").read()`, for a file that holds UTF-8.
pub fn read_exactly(path: &str) -> Result<String> {
    Ok(std::fs::read_to_string(path).map_err(|error| format!("cannot read {path}: {error}"))?)
}

pub fn load_dotenv() {
    _ = dotenvy::dotenv();
}

/// `hashlib.sha256(string).hexdigest()`
pub fn sha256(string: &str) -> String {
    <sha2::Sha256 as sha2::Digest>::digest(string).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// `re.sub`
pub fn substitute(pattern: &str, replacement: &str, string: &str) -> Result<String> {
    Ok(regex::Regex::new(pattern)?.replace_all(string, regex::NoExpand(replacement)).into_owned())
}

/// `os.listdir`
pub fn list_folder(path: &str) -> Result<Vec<String>> {
    let files = std::fs::read_dir(path).map_err(|error| format!("cannot list {path}: {error}"))?;
    files.map(|file| Ok(file?.file_name().to_string_lossy().into_owned())).collect()
}

/// `os.path.join`
pub fn join_path(parts: &[&str]) -> String {
    parts.iter().collect::<std::path::PathBuf>().display().to_string()
}

pub fn dirname(path: &str) -> String {
    path.rsplit_once(std::path::is_separator).map_or("", |(folder, _)| folder).to_owned()
}

pub fn basename(path: &str) -> String {
    path.rsplit_once(std::path::is_separator).map_or(path, |(_, name)| name).to_owned()
}

pub fn base64_encode(string: &str) -> String {
    base64::Engine::encode(&base64::engine::general_purpose::STANDARD, string)
}

pub fn base64_decode(encoded: &str) -> Result<String> {
    Ok(String::from_utf8(base64::Engine::decode(&base64::engine::general_purpose::STANDARD, encoded.trim())?)?)
}

pub fn json_loads(json: &str) -> Result<Value> {
    Ok(Value::from_json(&serde_json::from_str(json)?)?)
}

pub fn yaml_load(yaml: &str) -> Result<Value> {
    Ok(Value::from_json(&serde_saphyr::from_str::<serde_json::Value>(yaml)?)?)
}

/// `json.dumps` with its options. `separators` go between items, and after a key.
pub fn json_dumps(
    data: impl OptionalInput<Value>,
    indent: Option<usize>,
    sort_keys: bool,
    separators: (&'static str, &'static str),
) -> Output<String> {
    let data = Output::<Value>::new(data).optional();
    data.try_apply(move |data| write_json(&data.unwrap_or_default(), indent, sort_keys, separators, 0))
}

fn write_json(data: &Value, indent: Option<usize>, sort: bool, gaps: (&str, &str), depth: usize) -> Result<String> {
    let inner = |data| write_json(data, indent, sort, gaps, depth + 1);
    let (brackets, parts) = match data {
        Value::List(list) if !list.is_empty() => (('[', ']'), list.iter().map(inner).collect::<Result<Vec<_>>>()?),
        Value::Map(map) if !map.is_empty() => {
            let mut pairs: Vec<_> = map.iter().collect();
            pairs.sort_by_key(|(key, _)| sort.then_some(*key));
            let key = |key| pulumi::to_python_json(key).wait();
            let parts = pairs.into_iter().map(|(name, value)| Ok([key(name)?, inner(value)?].join(gaps.1)));
            (('{', '}'), parts.collect::<Result<_>>()?)
        }
        scalar => return pulumi::to_python_json(scalar).wait(),
    };
    let line = |depth: usize| indent.map_or(String::new(), |width| format!("\n{}", " ".repeat(width * depth)));
    let parts = parts.join(&format!("{}{}", gaps.0, line(depth + 1)));
    Ok(format!("{}{}{parts}{}{}", brackets.0, line(depth + 1), line(depth), brackets.1))
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    words.next().unwrap_or_default().to_owned() + &words.map(capitalize).collect::<String>()
}

/// The paths of an option such as `ignore_changes`. Python renames those that are one property's name.
pub fn property_names(paths: &[impl AsRef<str>]) -> Vec<String> {
    let rename = |path: &str| if path.contains(['.', '[']) { path.to_owned() } else { camel_case(path) };
    paths.iter().map(|path| rename(path.as_ref())).collect()
}

/// Untyped arguments with their keys in the provider's spelling. The keys inside `maps` are data and stay as they are.
pub fn wire_names(
    data: impl OptionalInput<Value>,
    maps: &'static [&str],
    irregular: &'static [(&str, &str)],
) -> Output<Value> {
    Output::<Value>::new(data).optional().apply(move |data| rename_keys(data.unwrap_or_default(), maps, irregular))
}

fn rename_keys(data: Value, maps: &[&str], irregular: &[(&str, &str)]) -> Value {
    let entry = |(key, value): (String, Value)| {
        let key = irregular.iter().find(|names| names.0 == key).map_or_else(|| camel_case(&key), |it| it.1.to_owned());
        let value = if maps.contains(&key.as_str()) { value } else { rename_keys(value, maps, irregular) };
        (key, value)
    };
    match data {
        Value::Map(map) => Value::Map(map.into_iter().map(entry).collect()),
        Value::List(list) => Value::List(list.into_iter().map(|it| rename_keys(it, maps, irregular)).collect()),
        other => other,
    }
}
