name: ${PROJECT}
runtime: rust
description: ${DESCRIPTION}
template:
  description: A Google Cloud program in Rust
  config:
    gcp:project:
      description: The Google Cloud project to deploy into
