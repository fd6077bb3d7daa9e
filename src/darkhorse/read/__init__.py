"""Files to tables, and tables to plain values."""
