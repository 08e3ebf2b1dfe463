"""Measures speed, memory and strength, each beside a baseline in the same run."""
