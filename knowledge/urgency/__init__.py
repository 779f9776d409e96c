"""Whether a message is an emergency: danger to life, self-harm or violence."""
