"""Several sources of strength into one game model."""
