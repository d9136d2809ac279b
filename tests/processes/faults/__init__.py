"""A Django app that injects faults into the real processes whose settings name it."""
