"""The service's host over HTTP. `start/launch.py` starts it, and `app.py` puts it together."""


class CannotStart(Exception):
    """The server cannot start. The message is one sentence that says why."""
