"""Writing a language in characters: one spelling for each word, and characters for sounds."""
