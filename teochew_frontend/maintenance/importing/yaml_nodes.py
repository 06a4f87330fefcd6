"""YAML as nodes, which know their lines and keep every value as the text that was written."""

from collections.abc import Iterator

import yaml

from teochew_frontend.errors import FileError


def compose(text: str, path: str) -> yaml.Node | None:
    """The root of a document, unless it is empty."""
    try:
        root: yaml.Node | None = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        raise FileError(f"{path}{line}: this is not YAML: {error.problem}") from None
    except (yaml.YAMLError, RecursionError):
        raise FileError(f"{path}: this is not YAML: it holds a control character, or is nested too deeply") from None
    return root


def items(node: yaml.Node | None) -> Iterator[tuple[int, str, yaml.Node | None]]:
    """The line, key and value of each item in a mapping, or in a list of mappings and bare keys."""
    for part in node.value if isinstance(node, yaml.SequenceNode) else [node]:
        for key, value in part.value if isinstance(part, yaml.MappingNode) else [(part, None)]:
            if isinstance(key, yaml.ScalarNode) and key.value:
                yield key.start_mark.line + 1, key.value, value


def child(node: yaml.Node | None, wanted: str) -> yaml.Node | None:
    """The value of a key, if there is one."""
    return next((value for _, key, value in items(node) if key == wanted), None)


def texts(node: yaml.Node | None) -> list[str]:
    """The strings in a list, or the one string that a node is."""
    return [key for _, key, _ in items(node)]
