"""Engines run a game's steps. They differ only in how they resolve a die."""
