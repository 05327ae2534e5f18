"""Are the numbers right? The figures behind the answer, all computed from shipped scenarios."""
