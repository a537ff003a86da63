//! A provider plugin: as much of it as components and the tests need.

use std::collections::BTreeMap;

use super::language::PluginInfo;
use super::resource::{Alias, CallResponse, CheckFailure, CustomTimeouts, HookNames, Urns};
use crate::{Map, Value};

methods! {
    "pulumirpc.ResourceProvider"
    HANDSHAKE = "Handshake"(ProviderHandshakeRequest) -> ProviderHandshakeResponse;
    PARAMETERIZE = "Parameterize"(ParameterizeRequest) -> ParameterizeResponse;
    GET_SCHEMA = "GetSchema"(GetSchemaRequest) -> GetSchemaResponse;
    CHECK_CONFIG = "CheckConfig"(CheckRequest) -> CheckResponse;
    DIFF_CONFIG = "DiffConfig"(DiffRequest) -> DiffResponse;
    CONFIGURE = "Configure"(ConfigureRequest) -> ConfigureResponse;
    INVOKE = "Invoke"(InvokeRequest) -> InvokeResponse;
    CALL = "Call"(CallRequest) -> CallResponse;
    CHECK = "Check"(CheckRequest) -> CheckResponse;
    DIFF = "Diff"(DiffRequest) -> DiffResponse;
    CREATE = "Create"(CreateRequest) -> CreateResponse;
    READ = "Read"(ReadRequest) -> ReadResponse;
    UPDATE = "Update"(UpdateRequest) -> UpdateResponse;
    DELETE = "Delete"(DeleteRequest) -> ();
    CONSTRUCT = "Construct"(ConstructRequest) -> ConstructResponse;
    CANCEL = "Cancel"(()) -> ();
    GET_PLUGIN_INFO = "GetPluginInfo"(()) -> PluginInfo;
    ATTACH = "Attach"(PluginAttach) -> ();
}

messages! {
    ProviderHandshakeRequest = "pulumirpc.ProviderHandshakeRequest" {
        1 engine_address: String,
        2 root_directory: Option<String>,
        3 program_directory: Option<String>,
        4 configure_with_urn: bool,
        5 supports_views: bool,
        6 supports_refresh_before_update: bool,
        7 invoke_with_preview: bool,
        8 mapper_target: Option<String>,
        9 loader_target: Option<String>,
        10 resolver_target: Option<String>,
        11 accepts_byte_string: bool,
        12 sends_old_outputs_to_check: bool,
        13 accepts_outputs_in_invoke: bool,
        14 accepts_outputs_in_call: bool,
        15 accepts_outputs_in_check: bool,
    }
    ProviderHandshakeResponse = "pulumirpc.ProviderHandshakeResponse" {
        1 accept_secrets: bool,
        2 accept_resources: bool,
        3 accept_outputs: bool,
        4 supports_autonaming_configuration: bool,
        6 accepts_byte_string: bool,
        7 accepts_outputs_in_invoke: bool,
        8 accepts_outputs_in_call: bool,
        9 accepts_outputs_in_check: bool,
    }
    ParameterizeRequest = "pulumirpc.ParameterizeRequest" {
        1 args: Option<ParametersArgs>,
        2 value: Option<ParametersValue>,
    }
    ParametersArgs = "pulumirpc.ParameterizeRequest.ParametersArgs" {
        1 args: Vec<String>,
    }
    ParametersValue = "pulumirpc.ParameterizeRequest.ParametersValue" {
        1 name: String,
        2 version: String,
        3 value: Vec<u8>,
    }
    ParameterizeResponse = "pulumirpc.ParameterizeResponse" {
        1 name: String,
        2 version: String,
    }
    GetSchemaRequest = "pulumirpc.GetSchemaRequest" {
        1 version: i32,
        2 subpackage_name: String,
        3 subpackage_version: String,
    }
    GetSchemaResponse = "pulumirpc.GetSchemaResponse" {
        1 schema: String,
    }
    CheckRequest = "pulumirpc.CheckRequest" {
        1 urn: String,
        2 olds: Map,
        3 news: Map,
        5 random_seed: Vec<u8>,
        6 name: String,
        7 token: String,
        8 autonaming: Option<AutonamingOptions>,
        9 old_outputs: Map,
    }
    AutonamingOptions = "pulumirpc.CheckRequest.AutonamingOptions" {
        1 proposed_name: String,
        2 mode: i32,
    }
    CheckResponse = "pulumirpc.CheckResponse" {
        1 inputs: Map,
        2 failures: Vec<CheckFailure>,
    }
    DiffRequest = "pulumirpc.DiffRequest" {
        1 id: String,
        2 urn: String,
        3 olds: Map,
        4 news: Map,
        5 ignore_changes: Vec<String>,
        6 old_inputs: Map,
        7 name: String,
        8 token: String,
    }
    DiffResponse = "pulumirpc.DiffResponse" {
        1 replaces: Vec<String>,
        3 delete_before_replace: bool,
        4 changes: i32,
        5 diffs: Vec<String>,
        6 detailed_diff: BTreeMap<String, PropertyDiff>,
        7 has_detailed_diff: bool,
    }
    PropertyDiff = "pulumirpc.PropertyDiff" {
        1 kind: i32,
        2 input_diff: bool,
    }
    ConfigureRequest = "pulumirpc.ConfigureRequest" {
        1 variables: BTreeMap<String, String>,
        2 args: Map,
        3 accept_secrets: bool,
        4 accept_resources: bool,
        5 sends_old_inputs: bool,
        6 sends_old_inputs_to_delete: bool,
        7 id: Option<String>,
        8 urn: Option<String>,
        9 name: Option<String>,
        10 token: Option<String>,
    }
    ConfigureResponse = "pulumirpc.ConfigureResponse" {
        1 accept_secrets: bool,
        2 supports_preview: bool,
        3 accept_resources: bool,
        4 accept_outputs: bool,
        5 supports_autonaming_configuration: bool,
    }
    InvokeRequest = "pulumirpc.InvokeRequest" {
        1 token: String,
        2 args: Map,
        7 preview: bool,
    }
    InvokeResponse = "pulumirpc.InvokeResponse" {
        1 result: Map,
        2 failures: Vec<CheckFailure>,
    }
    CallRequest = "pulumirpc.CallRequest" {
        1 token: String,
        2 args: Map,
        3 arg_dependencies: BTreeMap<String, Urns>,
        6 project: String,
        7 stack: String,
        8 config: BTreeMap<String, String>,
        9 config_secret_keys: Vec<String>,
        10 dry_run: bool,
        11 parallel: i32,
        12 monitor_endpoint: String,
        14 organization: String,
        17 accepts_output_values: bool,
        18 stack_trace_handle: String,
    }
    CreateRequest = "pulumirpc.CreateRequest" {
        1 urn: String,
        2 properties: Map,
        3 timeout: f64,
        4 preview: bool,
        5 name: String,
        6 token: String,
        7 resource_status_address: String,
        8 resource_status_token: String,
    }
    CreateResponse = "pulumirpc.CreateResponse" {
        1 id: String,
        2 properties: Map,
        3 refresh_before_update: bool,
    }
    ReadRequest = "pulumirpc.ReadRequest" {
        1 id: String,
        2 urn: String,
        3 properties: Map,
        4 inputs: Map,
        5 name: String,
        6 token: String,
        7 resource_status_address: String,
        8 resource_status_token: String,
        9 old_views: Vec<View>,
        10 timeout: f64,
    }
    View = "pulumirpc.View" {
        1 token: String,
        2 name: String,
        3 parent_type: String,
        4 parent_name: String,
        5 inputs: Map,
        6 outputs: Map,
    }
    ReadResponse = "pulumirpc.ReadResponse" {
        1 id: String,
        2 properties: Map,
        3 inputs: Map,
        4 refresh_before_update: bool,
    }
    UpdateRequest = "pulumirpc.UpdateRequest" {
        1 id: String,
        2 urn: String,
        3 olds: Map,
        4 news: Map,
        5 timeout: f64,
        6 ignore_changes: Vec<String>,
        7 preview: bool,
        8 old_inputs: Map,
        9 name: String,
        10 token: String,
        11 resource_status_address: String,
        12 resource_status_token: String,
        13 old_views: Vec<View>,
    }
    UpdateResponse = "pulumirpc.UpdateResponse" {
        1 properties: Map,
        2 refresh_before_update: bool,
    }
    DeleteRequest = "pulumirpc.DeleteRequest" {
        1 id: String,
        2 urn: String,
        3 properties: Map,
        4 timeout: f64,
        5 old_inputs: Map,
        6 name: String,
        7 token: String,
        8 resource_status_address: String,
        9 resource_status_token: String,
        10 old_views: Vec<View>,
    }
    ConstructRequest = "pulumirpc.ConstructRequest" {
        1 project: String,
        2 stack: String,
        3 config: BTreeMap<String, String>,
        4 dry_run: bool,
        5 parallel: i32,
        6 monitor_endpoint: String,
        7 token: String,
        8 name: String,
        9 parent: String,
        10 inputs: Map,
        11 input_dependencies: BTreeMap<String, Urns>,
        12 protect: Option<bool>,
        13 providers: BTreeMap<String, String>,
        15 dependencies: Vec<String>,
        16 config_secret_keys: Vec<String>,
        17 organization: String,
        18 additional_secret_outputs: Vec<String>,
        19 custom_timeouts: Option<CustomTimeouts>,
        20 deleted_with: String,
        21 delete_before_replace: Option<bool>,
        22 ignore_changes: Vec<String>,
        23 replace_on_changes: Vec<String>,
        24 retain_on_delete: Option<bool>,
        25 accepts_output_values: bool,
        26 resource_hooks: Option<HookNames>,
        27 stack_trace_handle: String,
        28 replace_with: Vec<String>,
        29 aliases: Vec<Alias>,
        30 replacement_trigger: Value,
    }
    ConstructResponse = "pulumirpc.ConstructResponse" {
        1 urn: String,
        2 state: Map,
        3 state_dependencies: BTreeMap<String, Urns>,
    }
    PluginAttach = "pulumirpc.PluginAttach" {
        1 address: String,
    }
}
