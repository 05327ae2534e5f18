"""The games: their keys, their checks, their rulings, and their rules as steps."""
