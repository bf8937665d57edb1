"""Self-distilled pronunciation and accent tags for a Japanese model that reads raw text."""
