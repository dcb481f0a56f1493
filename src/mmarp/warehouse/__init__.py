"""The package's side of a dbt build: what Python models, the profile and the hooks call."""
