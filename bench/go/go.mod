module bench

go 1.26.8

require (
	github.com/pulumi/pulumi-gcp/sdk/v10 v10.2.0
	github.com/pulumi/pulumi/sdk/v3 v3.277.0
)
