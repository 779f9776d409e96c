"""Tickets: parking a question, the experts' group, their replies, and what the desk learns from them."""
