"""Tone groups: which syllables keep their citation tone, which change, and which are neutral."""

from teochew_frontend.pipeline.sandhi.tone_groups import ToneGroups

__all__ = ["ToneGroups"]
