"""Past seasons, replayed as they would have been forecast."""
