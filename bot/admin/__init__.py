"""What operators do to a desk, each action once for every interface."""
