"""Set experiments side by side."""
