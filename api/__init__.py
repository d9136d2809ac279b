"""The sync API, the JSON API and personal feeds. Thin: parse, call below, answer."""
