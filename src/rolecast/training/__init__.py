"""One recipe per shipped model. Only this package imports torch or Ray."""
