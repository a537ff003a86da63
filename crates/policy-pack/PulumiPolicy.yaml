description: Finds the mistakes in a Google Cloud stack that the cloud would refuse
runtime: rust
