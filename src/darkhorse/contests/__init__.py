"""Legal entries, points, prizes and rivals."""
