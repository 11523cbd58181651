"""Benchmarks of the release binary. The manual gives the commands."""
