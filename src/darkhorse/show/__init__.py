"""Answers for people. A view says what to show; the terminal and HTML each draw it."""
