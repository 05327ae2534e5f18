"""From TOML and overrides to a checked, frozen Scenario."""
