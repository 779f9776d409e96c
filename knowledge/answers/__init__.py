"""Answers: what one is, and when an expert's reply is too personal to become one unasked."""
