"""wordrack: a stateless HTTP service for word games."""

__version__ = "0.1.0"
