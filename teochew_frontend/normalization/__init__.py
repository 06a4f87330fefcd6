"""Numbers, signs and abbreviations as spoken words. The rules are not written yet."""

from teochew_frontend.passage import Passage


def normalize_passage(passage: Passage, spoken_digits: bool = False) -> Passage:
    """The passage, unchanged."""
    return passage
