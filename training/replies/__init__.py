"""Examples and fitting for the classifier of personal replies."""
