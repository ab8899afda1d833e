"""The yardstick, and rating bots on it."""
