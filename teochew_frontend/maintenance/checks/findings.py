"""What checking has found in one file."""

from collections.abc import Iterable

from teochew_frontend.maintenance.problems import WARNING, Problem, problem_from


class Findings:
    """The problems of a file, the number of its rows, and whether it was fixed."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.problems: list[Problem] = []
        self.row_count = 0
        self.fixed = False

    def error(self, line: int, cause: object) -> None:
        self.problems.append(Problem(self.path, line, str(cause)))

    def warn(self, line: int, cause: str) -> None:
        self.problems.append(Problem(self.path, line, cause, WARNING))

    def take(self, errors: Iterable[Exception | str]) -> None:
        """Record a reader's errors, except on the lines where an error is known already."""
        known = {problem.line for problem in self.problems if problem.line and problem.severity != WARNING}
        problems = (problem_from(self.path, error) for error in errors)
        self.problems += [problem for problem in problems if problem.line not in known]
