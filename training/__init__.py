"""The scripts that fit the models which ship with askdesk, and their model-labelled data."""
