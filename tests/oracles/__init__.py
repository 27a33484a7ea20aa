"""Slow, plain solvers that the service is compared with. They share no code or data with it.

A word is a tuple of tiles, such as ("O", "CH", "O"), and a rack is a sequence of tiles in which "?" is a blank.
"""
