use pulumi::policy::{self, Policy, PolicyPack};

fn main() -> std::process::ExitCode {
    policy::serve(|_| {
        let fixup = Policy::remediation("fixup", "Sets property to config", |resource, review| {
            if resource.resource_type == "simple:index:Resource" {
                resource.set("value", review.config::<bool>("value")?);
            }
            Ok(())
        });
        Ok(PolicyPack::new("remediate", "3.0.0").policy(fixup))
    })
}
