"""Answers for people: terminal tables, brackets and charts."""
