"""Telegram: receiving updates, parsing them into events, and sending notices within its limits."""
