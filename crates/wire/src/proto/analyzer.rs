//! A policy pack.

use std::collections::BTreeMap;

use super::language::PluginInfo;
use super::resource::Urns;
use crate::Map;

/// The values of [`PolicyInfo::enforcement_level`].
pub mod enforcement {
    pub const ADVISORY: i32 = 0;
    pub const MANDATORY: i32 = 1;
    pub const DISABLED: i32 = 2;
    pub const REMEDIATE: i32 = 3;
}

/// The values of [`PolicyInfo::policy_type`].
pub mod policy_type {
    pub const UNKNOWN: i32 = 0;
    pub const RESOURCE: i32 = 1;
    pub const STACK: i32 = 2;
}

methods! {
    "pulumirpc.Analyzer"
    ANALYZE = "Analyze"(AnalyzeRequest) -> AnalyzeResponse;
    ANALYZE_STACK = "AnalyzeStack"(AnalyzeStackRequest) -> AnalyzeResponse;
    REMEDIATE = "Remediate"(AnalyzeRequest) -> RemediateResponse;
    GET_ANALYZER_INFO = "GetAnalyzerInfo"(()) -> AnalyzerInfo;
    GET_PLUGIN_INFO = "GetPluginInfo"(()) -> PluginInfo;
    CONFIGURE = "Configure"(ConfigureAnalyzerRequest) -> ();
    HANDSHAKE = "Handshake"(AnalyzerHandshakeRequest) -> AnalyzerHandshakeResponse;
    CONFIGURE_STACK = "ConfigureStack"(AnalyzerStackConfigureRequest) -> AnalyzerStackConfigureResponse;
    CANCEL = "Cancel"(()) -> ();
}

messages! {
    AnalyzeRequest = "pulumirpc.AnalyzeRequest" {
        1 token: String,
        2 properties: Map,
        3 urn: String,
        4 name: String,
        5 options: Option<AnalyzerResourceOptions>,
        6 provider: Option<AnalyzerProviderResource>,
    }
    AnalyzerResourceOptions = "pulumirpc.AnalyzerResourceOptions" {
        1 protect: bool,
        2 ignore_changes: Vec<String>,
        3 delete_before_replace: bool,
        4 delete_before_replace_defined: bool,
        5 additional_secret_outputs: Vec<String>,
        6 aliases: Vec<String>,
        7 custom_timeouts: Option<TimeoutSeconds>,
        8 parent: String,
    }
    TimeoutSeconds = "pulumirpc.AnalyzerResourceOptions.CustomTimeouts" {
        1 create: f64,
        2 update: f64,
        3 delete: f64,
        4 read: f64,
    }
    AnalyzerProviderResource = "pulumirpc.AnalyzerProviderResource" {
        1 token: String,
        2 properties: Map,
        3 urn: String,
        4 name: String,
    }
    AnalyzeResponse = "pulumirpc.AnalyzeResponse" {
        2 diagnostics: Vec<AnalyzeDiagnostic>,
        3 not_applicable: Vec<PolicyNotApplicable>,
    }
    AnalyzeDiagnostic = "pulumirpc.AnalyzeDiagnostic" {
        1 policy_name: String,
        2 policy_pack_name: String,
        3 policy_pack_version: String,
        4 description: String,
        5 message: String,
        7 enforcement_level: i32,
        8 urn: String,
        9 severity: i32,
    }
    PolicyNotApplicable = "pulumirpc.PolicyNotApplicable" {
        1 policy_name: String,
        2 reason: String,
    }
    AnalyzeStackRequest = "pulumirpc.AnalyzeStackRequest" {
        1 resources: Vec<AnalyzerResource>,
    }
    AnalyzerResource = "pulumirpc.AnalyzerResource" {
        1 token: String,
        2 properties: Map,
        3 urn: String,
        4 name: String,
        5 options: Option<AnalyzerResourceOptions>,
        6 provider: Option<AnalyzerProviderResource>,
        7 parent: String,
        8 dependencies: Vec<String>,
        9 property_dependencies: BTreeMap<String, Urns>,
    }
    RemediateResponse = "pulumirpc.RemediateResponse" {
        1 remediations: Vec<Remediation>,
        2 not_applicable: Vec<PolicyNotApplicable>,
    }
    Remediation = "pulumirpc.Remediation" {
        1 policy_name: String,
        2 policy_pack_name: String,
        3 policy_pack_version: String,
        4 description: String,
        5 properties: Map,
        6 diagnostic: String,
    }
    AnalyzerInfo = "pulumirpc.AnalyzerInfo" {
        1 name: String,
        2 display_name: String,
        3 policies: Vec<PolicyInfo>,
        4 version: String,
        5 supports_config: bool,
        6 initial_config: BTreeMap<String, PolicyConfig>,
        7 description: String,
        8 readme: String,
        9 provider: String,
        10 tags: Vec<String>,
        11 repository: String,
    }
    PolicyInfo = "pulumirpc.PolicyInfo" {
        1 name: String,
        2 display_name: String,
        3 description: String,
        4 message: String,
        5 enforcement_level: i32,
        6 config_schema: Option<PolicyConfigSchema>,
        7 policy_type: i32,
        8 severity: i32,
        9 framework: Option<PolicyComplianceFramework>,
        10 tags: Vec<String>,
        11 remediation_steps: String,
        12 url: String,
    }
    PolicyConfigSchema = "pulumirpc.PolicyConfigSchema" {
        1 properties: Map,
        2 required: Vec<String>,
    }
    PolicyComplianceFramework = "pulumirpc.PolicyComplianceFramework" {
        1 name: String,
        2 version: String,
        3 reference: String,
        4 specification: String,
    }
    PolicyConfig = "pulumirpc.PolicyConfig" {
        1 enforcement_level: i32,
        2 properties: Map,
    }
    ConfigureAnalyzerRequest = "pulumirpc.ConfigureAnalyzerRequest" {
        1 policy_config: BTreeMap<String, PolicyConfig>,
    }
    AnalyzerHandshakeRequest = "pulumirpc.AnalyzerHandshakeRequest" {
        1 engine_address: String,
        2 root_directory: Option<String>,
        3 program_directory: Option<String>,
    }
    AnalyzerHandshakeResponse = "pulumirpc.AnalyzerHandshakeResponse" {}
    AnalyzerStackConfigureRequest = "pulumirpc.AnalyzerStackConfigureRequest" {
        1 stack: String,
        2 project: String,
        3 organization: String,
        4 dry_run: bool,
        6 config_secret_keys: Vec<String>,
        7 config: BTreeMap<String, String>,
        8 tags: BTreeMap<String, String>,
    }
    AnalyzerStackConfigureResponse = "pulumirpc.AnalyzerStackConfigureResponse" {}
}
