"""The local page behind `tcfe review`. Only `app`, `guards` and `server` need Flask, the `review` extra."""
