"""Starting the server: its listener, its log, and what it prints."""
