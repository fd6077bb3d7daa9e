"""The web page: a thin shell over the public API."""
