"""Rules to a graph of games."""
