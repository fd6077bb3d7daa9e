"""The chances of a whole tournament, exact or simulated."""
