"""The benchmark's program: see `bench/rust`."""

import os

import pulumi
import pulumi_gcp as gcp

REGION = "europe-west1"


def main() -> None:
    vpc = gcp.compute.Network("vpc", auto_create_subnetworks=False, description="edit-0")
    if "BENCH_COUNT" in os.environ:
        many(vpc, int(os.environ["BENCH_COUNT"]), "BENCH_CHAIN" in os.environ)
    else:
        platform(vpc)


def many(vpc: gcp.compute.Network, count: int, is_chain: bool) -> None:
    description = vpc.description
    for index in range(1, count):
        subnet = gcp.compute.Subnetwork(
            f"subnet-{index}", network=vpc.id, region=REGION, ip_cidr_range="10.0.0.0/24", description=description
        )
        if is_chain:
            description = subnet.description


def platform(vpc: gcp.compute.Network) -> None:
    subnets = [
        gcp.compute.Subnetwork(f"subnet-{index}", network=vpc.id, region=REGION, ip_cidr_range=f"10.{index}.0.0/20")
        for index in range(4)
    ]
    router = gcp.compute.Router("router", network=vpc.id, region=REGION)
    gcp.compute.RouterNat(
        "nat",
        router=router.name,
        region=REGION,
        nat_ip_allocate_option="AUTO_ONLY",
        source_subnetwork_ip_ranges_to_nat="ALL_SUBNETWORKS_ALL_IP_RANGES",
    )
    for port in ["22", "443", "8080"]:
        gcp.compute.Firewall(
            f"allow-{port}", network=vpc.id, source_ranges=["10.0.0.0/8"], allows=[{"protocol": "tcp", "ports": [port]}]
        )

    scaling = gcp.dataproc.AutoscalingPolicy(
        "scaling", policy_id="scaling", location=REGION, worker_config={"max_instances": 20}
    )
    for name, subnet in zip(["etl", "adhoc"], subnets, strict=False):
        gcp.dataproc.Cluster(
            name,
            region=REGION,
            cluster_config={
                "autoscaling_config": {"policy_uri": scaling.name},
                "gce_cluster_config": {"subnetwork": subnet.id},
                "master_config": {"num_instances": 1, "machine_type": "n2-standard-4"},
            },
        )
    airflow = gcp.composer.Environment(
        "airflow",
        region=REGION,
        config={
            "node_config": {"network": vpc.id, "subnetwork": subnets[2].id},
            "software_config": {"image_version": "composer-3-airflow-2"},
        },
    )

    gcp.gkehub.Feature("config-sync", name="configmanagement", location="global")
    team = gcp.gkehub.Scope("team", scope_id="data")
    for name in ["ingest", "serve"]:
        gcp.gkehub.Namespace(name, scope_namespace_id=name, scope_id=team.scope_id, scope=team.name)
    factory = gcp.gkeonprem.VMwareCluster(
        "factory",
        location=REGION,
        admin_cluster_membership="projects/demo-project/locations/global/memberships/admin",
        on_prem_version="1.31.0-gke.889",
        control_plane_node={"cpus": 4, "memory": 8192},
    )
    gcp.gkeonprem.VMwareNodePool(
        "collectors",
        location=REGION,
        vmware_cluster=factory.name,
        config={"image_type": "ubuntu_containerd", "replicas": 3},
    )

    pulumi.export("airflow", airflow.id)
