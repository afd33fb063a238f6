"""The server: routes, tokens, live updates and the store. `launch` starts it; `app` puts it together."""


class CannotStart(Exception):
    """The server cannot start. The message is one sentence that says why."""
