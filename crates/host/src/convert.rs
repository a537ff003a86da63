use anyhow::Result;
use pulumi_rust_wire::proto::language::*;

use crate::job::Job;

/// The engine has put the project's name into `Cargo.toml`, where not every such name is allowed.
pub(crate) fn finish_template(_: &Job, request: TemplateRequest) -> Result<TemplateResponse> {
    crate::program(request.info.as_ref())?.mend_package_name(&request.project_name)?;
    Ok(TemplateResponse {})
}
