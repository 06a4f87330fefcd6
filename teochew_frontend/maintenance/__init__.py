"""Tools for those who keep a lexicon: check, edit, compare, improve and import it.

A tool's module is imported when its name is first used, so that none waits for another's libraries.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from teochew_frontend.maintenance.editing import add_word, remove_word, restore_word
from teochew_frontend.maintenance.problems import Finding

if TYPE_CHECKING:
    from teochew_frontend.maintenance.checking import CheckReport, check
    from teochew_frontend.maintenance.diffing import Diff, diff
    from teochew_frontend.maintenance.importing import Imported, import_dictionary
    from teochew_frontend.maintenance.merging import merge_lexicon
    from teochew_frontend.maintenance.suggesting import Suggestions, suggest

__all__ = [
    "CheckReport",
    "Diff",
    "Finding",
    "Imported",
    "Suggestions",
    "add_word",
    "check",
    "diff",
    "import_dictionary",
    "merge_lexicon",
    "remove_word",
    "restore_word",
    "suggest",
]

_MODULE_OF_TOOL = {
    **dict.fromkeys(("CheckReport", "check"), "checking"),
    **dict.fromkeys(("Diff", "diff"), "diffing"),
    **dict.fromkeys(("Imported", "import_dictionary"), "importing"),
    **dict.fromkeys(("Suggestions", "suggest"), "suggesting"),
    "merge_lexicon": "merging",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF_TOOL:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF_TOOL[name]}"), name)
