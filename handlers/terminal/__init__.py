"""A chat in the terminal, where one person plays both asker and expert, and the sample desk to try it on."""
