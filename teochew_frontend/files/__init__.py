"""Reading users' files however they were saved, and writing files without losing anyone's work."""

from teochew_frontend.files.lines import STANDARD_INPUT, FilePath, display_name, encoding_of, read_lines
from teochew_frontend.files.outputs import Outputs, atomic_write, check_targets, write_output
from teochew_frontend.files.tables import EditableTable, edit_table, read_table, scan_table, table_line, table_lines

__all__ = [
    "STANDARD_INPUT",
    "EditableTable",
    "FilePath",
    "Outputs",
    "atomic_write",
    "check_targets",
    "display_name",
    "edit_table",
    "encoding_of",
    "read_lines",
    "read_table",
    "scan_table",
    "table_line",
    "table_lines",
    "write_output",
]
