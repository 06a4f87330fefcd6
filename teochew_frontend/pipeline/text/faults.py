"""Errors in markup, placed in the caller's own string."""

from teochew_frontend.errors import MarkupError
from teochew_frontend.pipeline.passage import Passage


def fault(passage: Passage, offset: int, cause: str) -> MarkupError:
    """The error for a fault at an offset of the passage, or at its end."""
    starts, ends = passage.origins()
    return MarkupError(f"faulty markup at offset {starts[offset] if offset < len(starts) else ends[-1]}: {cause}")
