"""Tools for those who keep a lexicon: check, edit, compare, improve and import it."""

from teochew_frontend.maintenance.checks import CheckReport, check
from teochew_frontend.maintenance.diffing import diff
from teochew_frontend.maintenance.diffing.report import Diff
from teochew_frontend.maintenance.editing import add_word, remove_word, restore_word
from teochew_frontend.maintenance.importing import Imported, import_dictionary
from teochew_frontend.maintenance.problems import Problem
from teochew_frontend.maintenance.suggesting import Suggestions, suggest

__all__ = [
    "CheckReport",
    "Diff",
    "Imported",
    "Problem",
    "Suggestions",
    "add_word",
    "check",
    "diff",
    "import_dictionary",
    "remove_word",
    "restore_word",
    "suggest",
]
