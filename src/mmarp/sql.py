"""Names in SQL text. Values go in as parameters, or as DuckDB's ConstantExpression."""


def identifier(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))
