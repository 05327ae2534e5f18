"""What rules and engines share: dice, values, steps and the compiled game."""
