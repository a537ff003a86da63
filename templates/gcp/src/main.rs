use pulumi::prelude::*;
use pulumi_gcp::storage;

fn main() -> std::process::ExitCode {
    pulumi::run(|cx| {
        let bucket = storage::Bucket::new(cx, "files", |b| b.location("US").uniform_bucket_level_access(true));

        cx.export("url", format_output!("gs://{}", bucket.name()));
        Ok(())
    })
}
