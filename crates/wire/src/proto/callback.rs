//! What the engine sends to a program's transforms and hooks, encoded inside one method.

use std::collections::BTreeMap;

use super::resource::{Alias, CustomTimeouts, HookNames};
use crate::{Map, Value};

methods! {
    "pulumirpc.Callbacks"
    INVOKE = "Invoke"(CallbackInvokeRequest) -> CallbackInvokeResponse;
}

messages! {
    CallbackInvokeRequest = "pulumirpc.CallbackInvokeRequest" {
        1 token: String,
        2 request: Vec<u8>,
    }
    CallbackInvokeResponse = "pulumirpc.CallbackInvokeResponse" {
        1 response: Vec<u8>,
    }
    TransformRequest = "pulumirpc.TransformRequest" {
        1 token: String,
        2 name: String,
        3 custom: bool,
        4 parent: String,
        5 properties: Map,
        6 options: Option<ResourceOptions>,
    }
    ResourceOptions = "pulumirpc.ResourceOptions" {
        1 depends_on: Vec<String>,
        2 protect: Option<bool>,
        3 ignore_changes: Vec<String>,
        4 replace_on_changes: Vec<String>,
        5 version: String,
        6 aliases: Vec<Alias>,
        7 provider: String,
        8 custom_timeouts: Option<CustomTimeouts>,
        9 plugin_download_url: String,
        10 retain_on_delete: Option<bool>,
        11 deleted_with: String,
        12 delete_before_replace: Option<bool>,
        13 additional_secret_outputs: Vec<String>,
        14 providers: BTreeMap<String, String>,
        15 plugin_checksums: BTreeMap<String, Vec<u8>>,
        16 hooks: Option<HookNames>,
        17 import: String,
        18 hide_diff: Vec<String>,
        19 replace_with: Vec<String>,
        20 replacement_trigger: Value,
        21 parent: String,
    }
    TransformResponse = "pulumirpc.TransformResponse" {
        1 properties: Map,
        2 options: Option<ResourceOptions>,
    }
    TransformInvokeRequest = "pulumirpc.TransformInvokeRequest" {
        1 token: String,
        2 args: Map,
        3 options: Option<TransformInvokeOptions>,
    }
    TransformInvokeOptions = "pulumirpc.TransformInvokeOptions" {
        1 provider: String,
        2 plugin_download_url: String,
        3 version: String,
        4 plugin_checksums: BTreeMap<String, Vec<u8>>,
    }
    TransformInvokeResponse = "pulumirpc.TransformInvokeResponse" {
        1 args: Map,
        2 options: Option<TransformInvokeOptions>,
    }
    ResourceHookRequest = "pulumirpc.ResourceHookRequest" {
        1 urn: String,
        2 id: String,
        3 name: String,
        4 token: String,
        5 new_inputs: Map,
        6 old_inputs: Map,
        7 new_outputs: Map,
        8 old_outputs: Map,
        9 old_options: Option<ResourceOptions>,
        10 new_options: Option<ResourceOptions>,
    }
    ResourceHookResponse = "pulumirpc.ResourceHookResponse" {
        1 error: String,
    }
    ErrorHookRequest = "pulumirpc.ErrorHookRequest" {
        1 urn: String,
        2 id: String,
        3 name: String,
        4 token: String,
        5 new_inputs: Map,
        6 old_inputs: Map,
        7 old_outputs: Map,
        8 failed_operation: String,
        9 errors: Vec<String>,
        10 old_options: Option<ResourceOptions>,
        11 new_options: Option<ResourceOptions>,
    }
    ErrorHookResponse = "pulumirpc.ErrorHookResponse" {
        1 error: String,
        2 retry: bool,
    }
    StateMigrationRequest = "pulumirpc.StateMigrationRequest" {
        1 urn: String,
        2 old_state: Vec<u8>,
    }
    StateMigrationResponse = "pulumirpc.StateMigrationResponse" {
        1 new_state: Vec<u8>,
        2 successors: BTreeMap<String, String>,
    }
}
