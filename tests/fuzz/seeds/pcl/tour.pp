config "ages" "list(int)" { default = [30, 90] }
config "names" "map(object({ a = optional(string) }))" { secret = true }
config word string {}

// Everything on sale.
resource "main" "shop:storage:Shelf" {
  __logicalName = "main shelf"
  location = "EU ${word} %{ if true }x%{ else }y%{ endif }"
  width    = -2 * length(ages) % 3
  labels   = { team = toBase64(word), "b" = join(",", split(".", word)) }
  rules    = [for index, age in ages : { action = "Delete", maxAge = age } if index > 0]
  options {
    protect = !false
    ignoreChanges = [labels["team"], rules[0].action]
    customTimeouts = { create = "1m" }
  }
}

resource "spare" "shop:storage/shelf:Shelf" {
  options {
    range = 2
    parent = main
    dependsOn = [main]
    aliases = [{ name = "old" }]
  }
  location = <<-EOT
    ${main.location}-${range.value}
    EOT
  rules    = main.rules
}

local = { for key, value in names : key => try(value.a, null) }
output "all" { value = [spare[*].location, spare[0].id, secret(toJSON(local)), word == "a" ? element(ages, 1) : 1.5] }
output "more" { value = [lookup(local, "a", "b"), entries(local), can(ages[9]), fileAsset("a"), stack(), readFile("b")] }
