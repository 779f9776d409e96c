"""How well a desk does on labelled questions."""
