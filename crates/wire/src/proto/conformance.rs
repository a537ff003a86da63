//! The runner of Pulumi's conformance suite.

use std::collections::BTreeMap;

methods! {
    "pulumirpc.testing.LanguageTest"
    GET_LANGUAGE_TESTS = "GetLanguageTests"(GetLanguageTestsRequest) -> GetLanguageTestsResponse;
    PREPARE_LANGUAGE_TESTS = "PrepareLanguageTests"(PrepareLanguageTestsRequest) -> PrepareLanguageTestsResponse;
    RUN_LANGUAGE_TEST = "RunLanguageTest"(RunLanguageTestRequest) -> RunLanguageTestResponse;
}

messages! {
    GetLanguageTestsRequest = "pulumirpc.testing.GetLanguageTestsRequest" {}
    GetLanguageTestsResponse = "pulumirpc.testing.GetLanguageTestsResponse" {
        1 tests: Vec<String>,
    }
    PrepareLanguageTestsRequest = "pulumirpc.testing.PrepareLanguageTestsRequest" {
        1 language_plugin_name: String,
        2 language_plugin_target: String,
        3 snapshot_directory: String,
        4 temporary_directory: String,
        5 core_sdk_directory: String,
        6 core_sdk_version: String,
        7 snapshot_edits: Vec<Replacement>,
        8 language_info: String,
        9 program_overrides: BTreeMap<String, ProgramOverride>,
        10 policy_pack_directory: String,
        11 local: bool,
        12 providers_directory: String,
        13 converter_plugin_target: String,
    }
    Replacement = "pulumirpc.testing.PrepareLanguageTestsRequest.Replacement" {
        1 path: String,
        2 pattern: String,
        3 replacement: String,
    }
    ProgramOverride = "pulumirpc.testing.PrepareLanguageTestsRequest.ProgramOverride" {
        1 paths: Vec<String>,
    }
    PrepareLanguageTestsResponse = "pulumirpc.testing.PrepareLanguageTestsResponse" {
        1 token: String,
    }
    RunLanguageTestRequest = "pulumirpc.testing.RunLanguageTestRequest" {
        1 token: String,
        2 test: String,
        3 skip_convert_tests: bool,
    }
    RunLanguageTestResponse = "pulumirpc.testing.RunLanguageTestResponse" {
        1 success: bool,
        2 messages: Vec<String>,
        3 stdout: String,
        4 stderr: String,
    }
}
