"""Word-by-word translation between Mandarin and Teochew, from one table of mappings."""

from teochew_frontend.pipeline.translate.mappings import check_mappings
from teochew_frontend.pipeline.translate.translator import Translator

__all__ = ["Translator", "check_mappings"]
