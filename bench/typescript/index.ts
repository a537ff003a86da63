// The benchmark's program: see `bench/rust`.

import * as gcp from "@pulumi/gcp";

const region = "europe-west1";

const vpc = new gcp.compute.Network("vpc", { autoCreateSubnetworks: false, description: "edit-0" });
const count = process.env.BENCH_COUNT;
export const airflow = count ? many(Number(count), "BENCH_CHAIN" in process.env) : platform();

function many(count: number, isChain: boolean): undefined {
  let description = vpc.description.apply((text) => text!);
  for (let index = 1; index < count; index++) {
    const subnet = new gcp.compute.Subnetwork(`subnet-${index}`, {
      network: vpc.id,
      region,
      ipCidrRange: "10.0.0.0/24",
      description,
    });
    if (isChain) {
      description = subnet.description.apply((text) => text!);
    }
  }
}

function platform() {
  const subnets = [0, 1, 2, 3].map(
    (index) => new gcp.compute.Subnetwork(`subnet-${index}`, { network: vpc.id, region, ipCidrRange: `10.${index}.0.0/20` }),
  );
  const router = new gcp.compute.Router("router", { network: vpc.id, region });
  new gcp.compute.RouterNat("nat", {
    router: router.name,
    region,
    natIpAllocateOption: "AUTO_ONLY",
    sourceSubnetworkIpRangesToNat: "ALL_SUBNETWORKS_ALL_IP_RANGES",
  });
  for (const port of ["22", "443", "8080"]) {
    new gcp.compute.Firewall(`allow-${port}`, {
      network: vpc.id,
      sourceRanges: ["10.0.0.0/8"],
      allows: [{ protocol: "tcp", ports: [port] }],
    });
  }

  const scaling = new gcp.dataproc.AutoscalingPolicy("scaling", {
    policyId: "scaling",
    location: region,
    workerConfig: { maxInstances: 20 },
  });
  ["etl", "adhoc"].forEach((name, index) => {
    new gcp.dataproc.Cluster(name, {
      region,
      clusterConfig: {
        autoscalingConfig: { policyUri: scaling.name },
        gceClusterConfig: { subnetwork: subnets[index].id },
        masterConfig: { numInstances: 1, machineType: "n2-standard-4" },
      },
    });
  });
  const airflow = new gcp.composer.Environment("airflow", {
    region,
    config: {
      nodeConfig: { network: vpc.id, subnetwork: subnets[2].id },
      softwareConfig: { imageVersion: "composer-3-airflow-2" },
    },
  });

  new gcp.gkehub.Feature("config-sync", { name: "configmanagement", location: "global" });
  const team = new gcp.gkehub.Scope("team", { scopeId: "data" });
  for (const name of ["ingest", "serve"]) {
    new gcp.gkehub.Namespace(name, { scopeNamespaceId: name, scopeId: team.scopeId, scope: team.name });
  }
  const factory = new gcp.gkeonprem.VMwareCluster("factory", {
    location: region,
    adminClusterMembership: "projects/demo-project/locations/global/memberships/admin",
    onPremVersion: "1.31.0-gke.889",
    controlPlaneNode: { cpus: 4, memory: 8192 },
  });
  new gcp.gkeonprem.VMwareNodePool("collectors", {
    location: region,
    vmwareCluster: factory.name,
    config: { imageType: "ubuntu_containerd", replicas: 3 },
  });

  return airflow.id;
}
