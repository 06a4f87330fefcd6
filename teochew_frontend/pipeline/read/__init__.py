"""The stage that cuts text into words and chooses their readings."""

from teochew_frontend.pipeline.read.decoder import Decoder, Decoding

__all__ = ["Decoder", "Decoding"]
