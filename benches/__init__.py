"""Benchmarks of the release binary. docs/speed.md and docs/methods.md give the commands."""
