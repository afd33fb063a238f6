"""Work that no request should wait behind: the search process and the turns of bots."""
