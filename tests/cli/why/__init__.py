"""Reasons in words, and the habits that they show."""
