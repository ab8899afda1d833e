"""What a player asks of many matches, and hands on."""
