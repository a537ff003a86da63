// The benchmark's program: see `bench/rust`.
package main

import (
	"fmt"
	"os"
	"strconv"

	"github.com/pulumi/pulumi-gcp/sdk/v10/go/gcp/composer"
	"github.com/pulumi/pulumi-gcp/sdk/v10/go/gcp/compute"
	"github.com/pulumi/pulumi-gcp/sdk/v10/go/gcp/dataproc"
	"github.com/pulumi/pulumi-gcp/sdk/v10/go/gcp/gkehub"
	"github.com/pulumi/pulumi-gcp/sdk/v10/go/gcp/gkeonprem"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

const region = pulumi.String("europe-west1")

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		vpc := must(compute.NewNetwork(ctx, "vpc", &compute.NetworkArgs{
			AutoCreateSubnetworks: pulumi.Bool(false),
			Description:           pulumi.String("edit-0"),
		}))
		if count, err := strconv.Atoi(os.Getenv("BENCH_COUNT")); err == nil {
			many(ctx, vpc, count, os.Getenv("BENCH_CHAIN") != "")
		} else {
			platform(ctx, vpc)
		}
		return nil
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func many(ctx *pulumi.Context, vpc *compute.Network, count int, isChain bool) {
	description := vpc.Description
	for index := 1; index < count; index++ {
		subnet := must(compute.NewSubnetwork(ctx, fmt.Sprintf("subnet-%d", index), &compute.SubnetworkArgs{
			Network:     vpc.ID(),
			Region:      region,
			IpCidrRange: pulumi.String("10.0.0.0/24"),
			Description: description,
		}))
		if isChain {
			description = subnet.Description
		}
	}
}

func platform(ctx *pulumi.Context, vpc *compute.Network) {
	var subnets []*compute.Subnetwork
	for index := range 4 {
		subnets = append(subnets, must(compute.NewSubnetwork(ctx, fmt.Sprintf("subnet-%d", index), &compute.SubnetworkArgs{
			Network:     vpc.ID(),
			Region:      region,
			IpCidrRange: pulumi.String(fmt.Sprintf("10.%d.0.0/20", index)),
		})))
	}
	router := must(compute.NewRouter(ctx, "router", &compute.RouterArgs{Network: vpc.ID(), Region: region}))
	must(compute.NewRouterNat(ctx, "nat", &compute.RouterNatArgs{
		Router:                        router.Name,
		Region:                        region,
		NatIpAllocateOption:           pulumi.String("AUTO_ONLY"),
		SourceSubnetworkIpRangesToNat: pulumi.String("ALL_SUBNETWORKS_ALL_IP_RANGES"),
	}))
	for _, port := range []string{"22", "443", "8080"} {
		must(compute.NewFirewall(ctx, "allow-"+port, &compute.FirewallArgs{
			Network:      vpc.ID(),
			SourceRanges: pulumi.StringArray{pulumi.String("10.0.0.0/8")},
			Allows: compute.FirewallAllowArray{
				&compute.FirewallAllowArgs{Protocol: pulumi.String("tcp"), Ports: pulumi.StringArray{pulumi.String(port)}},
			},
		}))
	}

	scaling := must(dataproc.NewAutoscalingPolicy(ctx, "scaling", &dataproc.AutoscalingPolicyArgs{
		PolicyId:     pulumi.String("scaling"),
		Location:     region,
		WorkerConfig: &dataproc.AutoscalingPolicyWorkerConfigArgs{MaxInstances: pulumi.Int(20)},
	}))
	for index, name := range []string{"etl", "adhoc"} {
		must(dataproc.NewCluster(ctx, name, &dataproc.ClusterArgs{
			Region: region,
			ClusterConfig: &dataproc.ClusterClusterConfigArgs{
				AutoscalingConfig: &dataproc.ClusterClusterConfigAutoscalingConfigArgs{PolicyUri: scaling.Name},
				GceClusterConfig:  &dataproc.ClusterClusterConfigGceClusterConfigArgs{Subnetwork: subnets[index].ID()},
				MasterConfig: &dataproc.ClusterClusterConfigMasterConfigArgs{
					NumInstances: pulumi.Int(1),
					MachineType:  pulumi.String("n2-standard-4"),
				},
			},
		}))
	}
	airflow := must(composer.NewEnvironment(ctx, "airflow", &composer.EnvironmentArgs{
		Region: region,
		Config: &composer.EnvironmentConfigArgs{
			NodeConfig:     &composer.EnvironmentConfigNodeConfigArgs{Network: vpc.ID(), Subnetwork: subnets[2].ID()},
			SoftwareConfig: &composer.EnvironmentConfigSoftwareConfigArgs{ImageVersion: pulumi.String("composer-3-airflow-2")},
		},
	}))

	must(gkehub.NewFeature(ctx, "config-sync", &gkehub.FeatureArgs{
		Name:     pulumi.String("configmanagement"),
		Location: pulumi.String("global"),
	}))
	team := must(gkehub.NewScope(ctx, "team", &gkehub.ScopeArgs{ScopeId: pulumi.String("data")}))
	for _, name := range []string{"ingest", "serve"} {
		must(gkehub.NewNamespace(ctx, name, &gkehub.NamespaceArgs{
			ScopeNamespaceId: pulumi.String(name),
			ScopeId:          team.ScopeId,
			Scope:            team.Name,
		}))
	}
	factory := must(gkeonprem.NewVMwareCluster(ctx, "factory", &gkeonprem.VMwareClusterArgs{
		Location:               region,
		AdminClusterMembership: pulumi.String("projects/demo-project/locations/global/memberships/admin"),
		OnPremVersion:          pulumi.String("1.31.0-gke.889"),
		ControlPlaneNode:       &gkeonprem.VMwareClusterControlPlaneNodeArgs{Cpus: pulumi.Int(4), Memory: pulumi.Int(8192)},
	}))
	must(gkeonprem.NewVMwareNodePool(ctx, "collectors", &gkeonprem.VMwareNodePoolArgs{
		Location:      region,
		VmwareCluster: factory.Name,
		Config:        &gkeonprem.VMwareNodePoolConfigArgs{ImageType: pulumi.String("ubuntu_containerd"), Replicas: pulumi.Int(3)},
	}))

	ctx.Export("airflow", airflow.ID())
}
