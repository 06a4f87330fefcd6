"""`prepare`: any text in, and sentences that a voice can say out."""

from teochew_frontend.preparing.preparer import Preparer

__all__ = ["Preparer"]
