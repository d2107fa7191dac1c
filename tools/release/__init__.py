"""Builds the released packages, and tries them. docs/releasing.md has the method."""
