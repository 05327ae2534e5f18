"""Burn Up: no dice, only energy bids."""
