"""The words for each study."""
