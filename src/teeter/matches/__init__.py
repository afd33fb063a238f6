"""Plays matches and leagues between bots, in this process, in worker processes or on a Dask cluster."""
