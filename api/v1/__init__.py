"""The JSON API: a module for each resource. Docstrings of operations and shapes appear on its page."""
