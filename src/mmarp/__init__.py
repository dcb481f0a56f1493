"""Simulate a market with a language model, in dbt and DuckDB."""
