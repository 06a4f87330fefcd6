"""A text front end for Teochew."""
