"""Simulations in the browser, and the report that the command line also writes."""
