//! The language host.

use std::collections::BTreeMap;

use crate::Map;

/// The values of [`Diagnostic::severity`].
pub mod severity {
    pub const INVALID: i32 = 0;
    pub const ERROR: i32 = 1;
    pub const WARNING: i32 = 2;
}

methods! {
    "pulumirpc.LanguageRuntime"
    HANDSHAKE = "Handshake"(LanguageHandshakeRequest) -> LanguageHandshakeResponse;
    GET_REQUIRED_PLUGINS = "GetRequiredPlugins"(GetRequiredPluginsRequest) -> GetRequiredPluginsResponse;
    GET_REQUIRED_PACKAGES = "GetRequiredPackages"(GetRequiredPackagesRequest) -> GetRequiredPackagesResponse;
    RUN = "Run"(RunRequest) -> RunResponse;
    GET_PLUGIN_INFO = "GetPluginInfo"(()) -> PluginInfo;
    INSTALL_DEPENDENCIES = "InstallDependencies"(InstallDependenciesRequest) -> InstallDependenciesResponse;
    RUNTIME_OPTIONS_PROMPTS = "RuntimeOptionsPrompts"(RuntimeOptionsRequest) -> RuntimeOptionsResponse;
    TEMPLATE = "Template"(TemplateRequest) -> TemplateResponse;
    ABOUT = "About"(AboutRequest) -> AboutResponse;
    GET_PROGRAM_DEPENDENCIES = "GetProgramDependencies"(GetProgramDependenciesRequest) -> GetProgramDependenciesResponse;
    RUN_PLUGIN = "RunPlugin"(RunPluginRequest) -> RunPluginResponse;
    GENERATE_PROGRAM = "GenerateProgram"(GenerateProgramRequest) -> GenerateProgramResponse;
    GENERATE_PROJECT = "GenerateProject"(GenerateProjectRequest) -> GenerateProjectResponse;
    GENERATE_PACKAGE = "GeneratePackage"(GeneratePackageRequest) -> GeneratePackageResponse;
    PACK = "Pack"(PackRequest) -> PackResponse;
    LINK = "Link"(LinkRequest) -> LinkResponse;
    CANCEL = "Cancel"(()) -> ();
}

messages! {
    LanguageHandshakeRequest = "pulumirpc.LanguageHandshakeRequest" {
        1 engine_address: String,
        2 root_directory: Option<String>,
        3 program_directory: Option<String>,
    }
    LanguageHandshakeResponse = "pulumirpc.LanguageHandshakeResponse" {}
    GetRequiredPluginsRequest = "pulumirpc.GetRequiredPluginsRequest" {
        1 project: String,
        2 pwd: String,
        3 program: String,
        4 info: Option<ProgramInfo>,
    }
    ProgramInfo = "pulumirpc.ProgramInfo" {
        1 root_directory: String,
        2 program_directory: String,
        3 entry_point: String,
        4 options: Map,
    }
    GetRequiredPluginsResponse = "pulumirpc.GetRequiredPluginsResponse" {
        1 plugins: Vec<PluginDependency>,
    }
    PluginDependency = "pulumirpc.PluginDependency" {
        1 name: String,
        2 kind: String,
        3 version: String,
        4 server: String,
        5 checksums: BTreeMap<String, Vec<u8>>,
    }
    GetRequiredPackagesRequest = "pulumirpc.GetRequiredPackagesRequest" {
        1 info: Option<ProgramInfo>,
    }
    GetRequiredPackagesResponse = "pulumirpc.GetRequiredPackagesResponse" {
        1 packages: Vec<PackageDependency>,
        2 specs: Vec<PackageSpec>,
    }
    PackageDependency = "pulumirpc.PackageDependency" {
        1 name: String,
        2 kind: String,
        3 version: String,
        4 server: String,
        5 checksums: BTreeMap<String, Vec<u8>>,
        6 parameterization: Option<PackageParameterization>,
        7 extension: Option<PackageParameterization>,
    }
    PackageParameterization = "pulumirpc.PackageParameterization" {
        1 name: String,
        2 version: String,
        3 value: Vec<u8>,
    }
    PackageSpec = "pulumirpc.PackageSpec" {
        1 source: String,
        2 version: String,
        3 parameters: Vec<String>,
        4 checksums: BTreeMap<String, Vec<u8>>,
        5 server: String,
    }
    RunRequest = "pulumirpc.RunRequest" {
        1 project: String,
        2 stack: String,
        3 pwd: String,
        4 program: String,
        5 args: Vec<String>,
        6 config: BTreeMap<String, String>,
        7 dry_run: bool,
        8 parallel: i32,
        9 monitor_address: String,
        11 config_secret_keys: Vec<String>,
        12 organization: String,
        13 config_property_map: Map,
        14 info: Option<ProgramInfo>,
        15 loader_target: String,
        16 attach_debugger: bool,
        17 mapper_target: String,
    }
    RunResponse = "pulumirpc.RunResponse" {
        1 error: String,
        2 bail: bool,
    }
    PluginInfo = "pulumirpc.PluginInfo" {
        1 version: String,
    }
    InstallDependenciesRequest = "pulumirpc.InstallDependenciesRequest" {
        1 directory: String,
        2 is_terminal: bool,
        3 info: Option<ProgramInfo>,
        4 use_language_version_tools: bool,
        5 is_plugin: bool,
    }
    InstallDependenciesResponse = "pulumirpc.InstallDependenciesResponse" {
        1 stdout: Vec<u8>,
        2 stderr: Vec<u8>,
    }
    RuntimeOptionsRequest = "pulumirpc.RuntimeOptionsRequest" {
        1 info: Option<ProgramInfo>,
    }
    RuntimeOptionsResponse = "pulumirpc.RuntimeOptionsResponse" {
        1 prompts: Vec<RuntimeOptionPrompt>,
    }
    RuntimeOptionPrompt = "pulumirpc.RuntimeOptionPrompt" {
        1 key: String,
        2 description: String,
        3 prompt_type: i32,
        4 choices: Vec<RuntimeOptionValue>,
        5 default: Option<RuntimeOptionValue>,
    }
    RuntimeOptionValue = "pulumirpc.RuntimeOptionPrompt.RuntimeOptionValue" {
        1 prompt_type: i32,
        2 string_value: String,
        3 int32_value: i32,
        4 display_name: String,
    }
    TemplateRequest = "pulumirpc.TemplateRequest" {
        1 info: Option<ProgramInfo>,
        2 project_name: String,
    }
    TemplateResponse = "pulumirpc.TemplateResponse" {}
    AboutRequest = "pulumirpc.AboutRequest" {
        1 info: Option<ProgramInfo>,
    }
    AboutResponse = "pulumirpc.AboutResponse" {
        1 executable: String,
        2 version: String,
        3 metadata: BTreeMap<String, String>,
    }
    GetProgramDependenciesRequest = "pulumirpc.GetProgramDependenciesRequest" {
        1 project: String,
        2 pwd: String,
        3 program: String,
        4 transitive_dependencies: bool,
        5 info: Option<ProgramInfo>,
    }
    GetProgramDependenciesResponse = "pulumirpc.GetProgramDependenciesResponse" {
        1 dependencies: Vec<DependencyInfo>,
    }
    DependencyInfo = "pulumirpc.DependencyInfo" {
        1 name: String,
        2 version: String,
    }
    RunPluginRequest = "pulumirpc.RunPluginRequest" {
        1 pwd: String,
        2 program: String,
        3 args: Vec<String>,
        4 env: Vec<String>,
        5 info: Option<ProgramInfo>,
        6 kind: String,
        7 name: String,
        8 attach_debugger: bool,
        9 loader_target: String,
    }
    RunPluginResponse = "pulumirpc.RunPluginResponse" {
        1 stdout: Option<Vec<u8>>,
        2 stderr: Option<Vec<u8>>,
        3 exitcode: Option<i32>,
    }
    GenerateProgramRequest = "pulumirpc.GenerateProgramRequest" {
        1 source: BTreeMap<String, String>,
        2 loader_target: String,
        3 strict: bool,
        4 mapper_target: String,
    }
    GenerateProgramResponse = "pulumirpc.GenerateProgramResponse" {
        1 diagnostics: Vec<Diagnostic>,
        2 source: BTreeMap<String, Vec<u8>>,
    }
    Diagnostic = "pulumirpc.codegen.Diagnostic" {
        1 severity: i32,
        2 summary: String,
        3 detail: String,
        4 subject: Option<Range>,
        5 context: Option<Range>,
    }
    Range = "pulumirpc.codegen.Range" {
        1 filename: String,
        2 start: Option<Pos>,
        3 end: Option<Pos>,
    }
    Pos = "pulumirpc.codegen.Pos" {
        1 line: i64,
        2 column: i64,
        3 byte: i64,
    }
    GenerateProjectRequest = "pulumirpc.GenerateProjectRequest" {
        1 source_directory: String,
        2 target_directory: String,
        3 project: String,
        4 strict: bool,
        5 loader_target: String,
        6 local_dependencies: BTreeMap<String, String>,
        7 mapper_target: String,
    }
    GenerateProjectResponse = "pulumirpc.GenerateProjectResponse" {
        1 diagnostics: Vec<Diagnostic>,
    }
    GeneratePackageRequest = "pulumirpc.GeneratePackageRequest" {
        1 directory: String,
        2 schema: String,
        3 extra_files: BTreeMap<String, Vec<u8>>,
        4 loader_target: String,
        5 local_dependencies: BTreeMap<String, String>,
        6 local: bool,
    }
    GeneratePackageResponse = "pulumirpc.GeneratePackageResponse" {
        1 diagnostics: Vec<Diagnostic>,
    }
    PackRequest = "pulumirpc.PackRequest" {
        1 package_directory: String,
        2 destination_directory: String,
    }
    PackResponse = "pulumirpc.PackResponse" {
        1 artifact_path: String,
    }
    LinkRequest = "pulumirpc.LinkRequest" {
        1 info: Option<ProgramInfo>,
        2 loader_target: String,
        3 packages: Vec<LinkDependency>,
    }
    LinkDependency = "pulumirpc.LinkRequest.LinkDependency" {
        1 package: Option<PackageDependency>,
        2 path: String,
    }
    LinkResponse = "pulumirpc.LinkResponse" {
        1 import_instructions: String,
    }
}
