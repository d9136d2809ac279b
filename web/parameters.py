from django.http import QueryDict


def number_in(parameters: QueryDict, name: str) -> int:
    """0 for what is missing, or could be no id."""
    value = str(parameters.get(name, ""))
    return int(value) if value.isdecimal() and len(value) < 18 else 0
