"""The questions that a designer asks of a scenario. Nothing here prints or draws."""
