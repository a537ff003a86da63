use pulumi::prelude::*;
use pulumi_gcp::storage;

fn main() -> std::process::ExitCode {
    pulumi::run(program)
}

fn program(cx: &Context) -> pulumi::Result<()> {
    let bucket = storage::Bucket::new(cx, "files", |b| {
        // Access comes from IAM alone, never from an object's own list.
        b.location("US").uniform_bucket_level_access(true)
    });

    cx.export("url", format_output!("gs://{}", bucket.name()));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_iam_grants_access_to_the_bucket() -> pulumi::Result<()> {
        let stack = pulumi::testing::Mocks::new().update(program)?;
        let inputs = stack.resource::<storage::Bucket>("files").inputs();
        assert!(inputs.uniform_bucket_level_access().wait()?);
        Ok(())
    }
}
