"""Blind listening tests: a static page for raters, and the figures from their answers."""
