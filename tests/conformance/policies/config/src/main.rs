use pulumi::policy::{self, Policy, PolicyPack};

fn main() -> std::process::ExitCode {
    policy::serve(|_| {
        let allowed = Policy::resource("allowed", "Verifies properties", |resource, review| {
            if resource.resource_type == "simple:index:Resource"
                && resource.property::<bool>("value")? != review.config::<bool>("value")?
            {
                review.report(format!("Property was {}", resource.property::<bool>("value")?));
            }
            Ok(())
        });
        Ok(PolicyPack::new("config", "2.0.0").policy(allowed))
    })
}
