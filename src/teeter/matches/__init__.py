"""Matches between bots: in this process, in others, or on a cluster."""
