package "gcp" {
  baseProviderName    = "gcp"
  baseProviderVersion = "10.2.0"
}

config "ages" "list(int)" { default = [30, 90] }

resource "lake" "gcp:storage:Bucket" {
  name           = "converted-lake"
  location       = "US-CENTRAL1"
  lifecycleRules = [for age in ages : { action = { type = "Delete" }, condition = { age = age } }]
}

resource "note" "gcp:storage:BucketObject" {
  options { range = ["a", "b"] }
  bucket  = lake.name
  name    = "${range.value}.txt"
  content = "${range.key} in ${lake.name}"
}
