"""Planes, and passes over the points drawn in them."""
