"""The bundled lexicon and users' lexicons, loaded for reading."""
