"""Classes on the server: the shapes of their requests, and their rows."""
