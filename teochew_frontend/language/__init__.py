"""A language is a folder of tables, and `Language` is that folder as a value."""

from teochew_frontend.language.folder import DEFAULT_LANGUAGE, Language, language_names, load_language

__all__ = ["DEFAULT_LANGUAGE", "Language", "language_names", "load_language"]
