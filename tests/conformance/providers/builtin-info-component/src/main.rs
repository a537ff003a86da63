use pulumi::prelude::*;
use pulumi::provider::ComponentProvider;

pulumi::object! {
    struct BuiltinInfoArgs {}
    struct BuiltinInfo { organization: String, project: String, stack: String }
}

impl Component for BuiltinInfo {
    const TYPE: &str = "builtin-info-component:index:BuiltinInfo";
    type Args = BuiltinInfoArgs;

    fn build(cx: &Context, _: &str, _: BuiltinInfoArgs) -> pulumi::Result<BuiltinInfo> {
        Ok(BuiltinInfo {
            organization: cx.organization().into(),
            project: cx.project().into(),
            stack: cx.stack().into(),
        })
    }
}

fn main() -> std::process::ExitCode {
    ComponentProvider::new("builtin-info-component", "37.0.0").component::<BuiltinInfo>().serve()
}
