name: data-platform
runtime: rust
description: Spark and Airflow on a private network, with an on-premises cluster in the fleet
config:
  gcp:project: demo-project
  region:
    type: string
    default: europe-west1
  vpnKey:
    type: string
    secret: true
    description: The key that the data centre's VPN gateway shares with ours
