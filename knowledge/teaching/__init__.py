"""What an operator teaches beside answers and documents: examples of topics and emergencies, and synonyms."""
