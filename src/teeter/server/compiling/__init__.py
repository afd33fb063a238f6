"""Gets the compiled code ready, in the background, while the server answers."""
