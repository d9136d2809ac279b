"""A reader's data, on its way out of the site or into it."""
