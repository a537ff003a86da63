name: bucket
runtime: rust
description: A bucket with one object
