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

/// `ResourceOptions(urn=urn)`: a resource that this run has registered.
pub fn by_urn<R: pulumi::TypedResource + Clone>(cx: &Context, urn: impl Input<String>) -> R {
    let found = pulumi::dynamic::invoke(cx, "pulumi:pulumi:getResource", map! { "urn" => Output::<String>::new(urn) });
    let identity = pulumi::all((found.key("urn").cast::<String>(), found.key("id").cast::<String>()));
    let reference = identity.apply(|(urn, id)| {
        let mut reference = Value::Resource(Box::default());
        if let Value::Resource(resource) = &mut reference {
            (resource.urn, resource.id) = (urn, Some(id));
        }
        reference
    });
    R::clone(&reference.cast::<R>())
}
