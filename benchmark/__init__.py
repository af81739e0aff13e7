"""The speed benchmark. Run it with `make benchmark`."""
