"""Learning readings from labelled sentences, and measuring how well they are read."""
