"""Seeded comparisons of whole result sets with the oracles."""
