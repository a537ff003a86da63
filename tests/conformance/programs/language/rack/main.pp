config "slots" "int" { description = "How many stashes to make." }
config "label" "string" { default = "spare" }

resource "slot" "pulumi:index:Stash" {
  options { range = slots }
  input = "${label}-${range.value}"
}

output "slotNames" { value = slot[*].output }
