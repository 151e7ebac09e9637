"""Benchmarks, and the loopback stand-in for Discord that they run against."""
