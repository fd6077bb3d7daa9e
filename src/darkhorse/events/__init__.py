"""Joins the steps: from files, a Kaggle folder or a built-in name to an event."""
