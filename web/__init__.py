"""Pages. Thin: parse the request, call the packages below, render."""
