use pulumi::policy::{self, Enforcement, Policy, PolicyPack};

fn main() -> std::process::ExitCode {
    policy::serve(|_| {
        let report = Policy::resource("report", "Reports each value", |resource, review| {
            if resource.resource_type == "simple:index:Resource" {
                review.report(format!("value is {}", resource.property::<bool>("value")?));
            }
            Ok(())
        });
        Ok(PolicyPack::new("unknowns", "1.0.0").policy(report.enforcement(Enforcement::Advisory)))
    })
}
