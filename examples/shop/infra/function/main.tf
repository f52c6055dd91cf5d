# Stands in for a module that would deploy a function. It needs no provider and no account.
variable "environment" {
  type = string
}

variable "image" {
  type = string
}

variable "memory" {
  type = number
}

resource "terraform_data" "function" {
  input = { image = var.image, memory = var.memory }
}

output "url" {
  value = "https://functions.${var.environment}.example.test"
}
