//! The engine's source of package schemas.

methods! {
    "codegen.Loader"
    GET_SCHEMA = "GetSchema"(GetSchemaRequest) -> GetSchemaResponse;
}

messages! {
    GetSchemaRequest = "codegen.GetSchemaRequest" {
        1 package: String,
        2 version: String,
        3 download_url: String,
        4 parameterization: Option<Parameterization>,
    }
    Parameterization = "codegen.Parameterization" {
        1 name: String,
        2 version: String,
        3 value: Vec<u8>,
    }
    GetSchemaResponse = "codegen.GetSchemaResponse" {
        1 schema: Vec<u8>,
    }
}
