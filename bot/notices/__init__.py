"""What the desk says: typed notices, their wording, and the channel that carries them."""
