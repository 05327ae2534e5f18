"""Sweeps: a grid of variants, each stored as soon as it is done."""
