"""The Burnout Bar: exhaustion dice and death rolls."""
