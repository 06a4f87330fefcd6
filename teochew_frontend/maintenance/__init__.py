"""Tools for those who keep a lexicon: check, edit, compare, improve and import it."""
