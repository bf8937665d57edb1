"""Self-distilled pronunciation and accent tags for a Japanese model that reads raw text.

Speak: `speaker`: `sentences` -> `tokens` -> `reader`, exported -> `speech` -> `renderer`.
Train: `stages`: `words` -> `corpus` -> `dump` -> `task` -> `teachers` -> `adapter` -> `export`.
Score: `trial` has the `judge` hold each take against Mei's `renditions` -> `results`.
"""
