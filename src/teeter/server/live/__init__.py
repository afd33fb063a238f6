"""Live updates: sockets, presence, events, and the relay between server processes."""
