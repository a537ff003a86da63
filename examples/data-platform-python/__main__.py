"""The twin of `examples/data-platform`, on the official Python SDK. Both send the engine the same requests."""

import pulumi
import pulumi_gcp as gcp

NODE_RANGE = "10.10.0.0/20"

project = pulumi.Config("gcp").require("project")
region = pulumi.Config().require("region")
vpn_key = pulumi.Config().require_secret("vpnKey")


class PrivateNetwork(pulumi.ComponentResource):
    """A network whose machines have no public address, yet reach the internet."""

    def __init__(self, name: str) -> None:
        super().__init__("platform:index:PrivateNetwork", name)
        child = pulumi.ResourceOptions(parent=self)
        self.vpc = gcp.compute.Network(
            f"{name}-vpc", auto_create_subnetworks=False, routing_mode="REGIONAL", opts=child
        )
        self.subnet = gcp.compute.Subnetwork(
            f"{name}-subnet",
            network=self.vpc.id,
            region=region,
            ip_cidr_range=NODE_RANGE,
            private_ip_google_access=True,
            secondary_ip_ranges=[
                {"range_name": "pods", "ip_cidr_range": "10.20.0.0/16"},
                {"range_name": "services", "ip_cidr_range": "10.30.0.0/20"},
            ],
            opts=child,
        )
        self.router = gcp.compute.Router(
            f"{name}-router", network=self.vpc.id, region=region, bgp={"asn": 64514}, opts=child
        )
        gcp.compute.RouterNat(
            f"{name}-nat",
            router=self.router.name,
            region=region,
            nat_ip_allocate_option="AUTO_ONLY",
            source_subnetwork_ip_ranges_to_nat="ALL_SUBNETWORKS_ALL_IP_RANGES",
            opts=child,
        )
        gcp.compute.Firewall(
            f"{name}-internal",
            network=self.vpc.id,
            source_ranges=[NODE_RANGE],
            allows=[gcp.compute.FirewallAllowArgs(protocol=protocol) for protocol in ["tcp", "udp", "icmp"]],
            opts=child,
        )
        gcp.compute.Firewall(
            f"{name}-iap-ssh",
            network=self.vpc.id,
            source_ranges=["35.235.240.0/20"],
            target_tags=["spark"],
            allows=[{"protocol": "tcp", "ports": ["22"]}],
            opts=child,
        )
        self.register_outputs({"subnet": self.subnet.id})


network = PrivateNetwork("core")

ours = gcp.compute.HaVpnGateway("cloud-gateway", network=network.vpc.id, region=region)
theirs = gcp.compute.ExternalVpnGateway(
    "data-centre-gateway",
    redundancy_type="SINGLE_IP_INTERNALLY_REDUNDANT",
    interfaces=[{"id": 0, "ip_address": "203.0.113.10"}],
)
for interface in range(2):
    gcp.compute.VPNTunnel(
        f"tunnel-{interface}",
        region=region,
        router=network.router.id,
        vpn_gateway=ours.id,
        vpn_gateway_interface=interface,
        peer_external_gateway=theirs.id,
        peer_external_gateway_interface=0,
        shared_secret=vpn_key,
    )

lake = gcp.storage.Bucket(
    "lake",
    location="EU",
    uniform_bucket_level_access=True,
    labels={"team": "data"},
    lifecycle_rules=[{"condition": {"age": 90}, "action": {"type": "SetStorageClass", "storage_class": "COLDLINE"}}],
    opts=pulumi.ResourceOptions(protect=True),
)

worker = gcp.serviceaccount.Account("worker", account_id="data-worker", display_name="Spark and Airflow")
member = pulumi.Output.format("serviceAccount:{}", worker.email)
spark_role = gcp.projects.IAMMember("dataproc-worker", project=project, role="roles/dataproc.worker", member=member)
airflow_role = gcp.projects.IAMMember("composer-worker", project=project, role="roles/composer.worker", member=member)
gcp.storage.BucketIAMMember("lake-access", bucket=lake.name, role="roles/storage.objectUser", member=member)

scaling = gcp.dataproc.AutoscalingPolicy(
    "scaling",
    policy_id="etl-scaling",
    location=region,
    worker_config={"min_instances": 2, "max_instances": 20},
    basic_algorithm={
        "yarn_config": {"graceful_decommission_timeout": "600s", "scale_up_factor": 0.5, "scale_down_factor": 0.25}
    },
)
etl = gcp.dataproc.Cluster(
    "etl",
    region=region,
    cluster_config={
        "staging_bucket": lake.name,
        "autoscaling_config": {"policy_uri": scaling.name},
        "gce_cluster_config": {
            "subnetwork": network.subnet.id,
            "internal_ip_only": True,
            "service_account": worker.email,
            "tags": ["spark"],
        },
        "master_config": {"num_instances": 1, "machine_type": "n2-standard-4"},
        "worker_config": {"num_instances": 2, "machine_type": "n2-standard-8"},
    },
    opts=pulumi.ResourceOptions(depends_on=[spark_role]),
)

airflow = gcp.composer.Environment(
    "airflow",
    region=region,
    config={
        "environment_size": "ENVIRONMENT_SIZE_SMALL",
        "enable_private_environment": True,
        "node_config": {"network": network.vpc.id, "subnetwork": network.subnet.id, "service_account": worker.email},
        "software_config": {
            "image_version": "composer-3-airflow-2",
            "env_variables": {"LAKE": lake.url, "SPARK_CLUSTER": etl.name, "TEAM": "data"},
        },
    },
    opts=pulumi.ResourceOptions(depends_on=[airflow_role]),
)

fleet = gcp.gkehub.Fleet("fleet", display_name="Data platform")
in_fleet = pulumi.ResourceOptions(depends_on=[fleet])
gcp.gkehub.Feature("config-sync", name="configmanagement", location="global", opts=in_fleet)
team = gcp.gkehub.Scope("team", scope_id="data", opts=in_fleet)
gcp.gkehub.Namespace("ingest", scope_namespace_id="ingest", scope_id=team.scope_id, scope=team.name, opts=in_fleet)

factory = gcp.gkeonprem.VMwareCluster(
    "factory",
    location=region,
    admin_cluster_membership=f"projects/{project}/locations/global/memberships/admin",
    on_prem_version="1.31.0-gke.889",
    control_plane_node={"cpus": 4, "memory": 8192, "replicas": 3},
    network_config={
        "pod_address_cidr_blocks": ["192.168.0.0/16"],
        "service_address_cidr_blocks": ["10.96.0.0/20"],
        "dhcp_ip_config": {"enabled": True},
    },
    opts=in_fleet,
)
gcp.gkeonprem.VMwareNodePool(
    "collectors",
    location=region,
    vmware_cluster=factory.name,
    config={"image_type": "ubuntu_containerd", "replicas": 3},
    node_pool_autoscaling={"min_replicas": 3, "max_replicas": 9},
    opts=pulumi.ResourceOptions(depends_on=[fleet], ignore_changes=["config.replicas"]),
)

pulumi.export("network", network.vpc.self_link)
pulumi.export("tables", pulumi.Output.format("gs://{}/tables", lake.name))
pulumi.export("sparkMasters", etl.cluster_config.master_config.instance_names)
pulumi.export("airflowUrl", airflow.config.airflow_uri)
pulumi.export("factoryEndpoint", factory.endpoint)
