"""The decoder: word groups are matched, then readings are chosen."""

from teochew_frontend.pipeline.read.decoder import Decoding, decode

__all__ = ["Decoding", "decode"]
