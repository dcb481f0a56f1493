"""What DuckDB's users here share. Values go in as parameters, or as its ConstantExpression."""

from typing import Any

# As the profile has them.
CONNECTION_CONFIG: dict[str, Any] = {"TimeZone": "UTC", "autoinstall_known_extensions": False}


def identifier(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))
