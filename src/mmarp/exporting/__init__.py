"""Writes published rows to files for other tools."""
