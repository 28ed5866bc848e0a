"""One recipe per shipped model. Only this package and the benchmark import torch, and only `cluster` imports Ray."""
