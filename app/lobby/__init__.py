"""Making, joining and leaving matches, and ending those whose time is up."""
