"""What every request meets: the guard, the limits of size and rate, error answers and static files."""
