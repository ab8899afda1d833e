"""Openings and levels."""
