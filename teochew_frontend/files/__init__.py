"""Reading users' files however they were saved, and writing files whole or not at all."""

from teochew_frontend.files.atomic import atomic_write, check_targets
from teochew_frontend.files.lines import STANDARD_INPUT, FilePath, display_name, read_lines
from teochew_frontend.files.tables import EditableTable, edit_table, read_table, scan_table

__all__ = [
    "STANDARD_INPUT",
    "EditableTable",
    "FilePath",
    "atomic_write",
    "check_targets",
    "display_name",
    "edit_table",
    "read_lines",
    "read_table",
    "scan_table",
]
