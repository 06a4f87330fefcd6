"""The errors that a reviewer meets in ordinary work, which the page words in the reviewer's language."""

from teochew_frontend.errors import TeochewError


class RefusalError(TeochewError):
    """A decision cannot be taken. `code` is a key of `refusals` in `static/strings.js`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class StaleError(RefusalError):
    """The page acted on something that has changed since it was shown."""

    def __init__(self) -> None:
        super().__init__("stale", "this was changed elsewhere, perhaps in another tab: look again")
