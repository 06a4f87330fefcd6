"""What goes wrong in ordinary work, as a code and fields, which the page words in the reviewer's language."""

from typing import Any

from teochew_frontend.corpus.manifests import Problem, RowError
from teochew_frontend.errors import FileError, SyllableError, TeochewError
from teochew_frontend.language import Language
from teochew_frontend.phonology import Phonology
from teochew_frontend.phonology.schemes import DIGITS, plain_form

Json = dict[str, Any]


class RefusalError(TeochewError):
    """A decision cannot be taken. `code` is a key of `causes` in `static/english.js`."""

    def __init__(self, code: str, **fields: object) -> None:
        super().__init__(code)
        self.code, self.fields = code, fields


def cause_of(fault: TeochewError | Problem, language: Language) -> Json:
    """An error or a row's problem for the page. `message` is shown where the page has no words for the code."""
    fault = fault.problem if isinstance(fault, RowError) else fault
    cause: Json = {"code": None, "message": str(fault)}
    if isinstance(fault, RefusalError | Problem):
        cause |= {"code": fault.code, **fault.fields}
    elif isinstance(fault, FileError):
        cause |= {"code": "file", "path": fault.path, "line": fault.line}
    if cause["code"] == "label-syllable":
        cause["syllable"] = cause_of(misspelling(cause["text"], language), language)
    return cause


def misspelling(written: str, language: Language) -> RefusalError:
    """Why something is no syllable: its letters, or its tone."""
    phonology = language.part(Phonology)
    try:
        _, final = phonology.scheme().parse_letters(plain_form(written).rstrip(DIGITS))
    except SyllableError:
        return RefusalError("letters", text=written)
    return RefusalError("tone", text=written, tones=list(phonology.inventory.tones_of(final)))
