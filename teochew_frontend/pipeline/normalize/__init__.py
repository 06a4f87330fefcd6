"""Numbers, signs and abbreviations as the words that a speaker says.

It takes what `read_markup` gives, which is already clean. Each number and each letter becomes a pin with its reading;
units and currencies become pins without one, which the lexicon reads.

The `normalizer` finds the runs of digits, letters and signs, and gathers the `cues` beside each. `runs` tries the
`forms` of `quantities`, `dates` and `codes` on a run, and they answer in the language's `vocabulary`.
"""

from teochew_frontend.pipeline.normalize.normalizer import Normalizer

__all__ = ["Normalizer"]
