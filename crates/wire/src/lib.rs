//! Pulumi's protocol messages, property values and gRPC transport.
