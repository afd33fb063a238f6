"""What the compiled code of both games shares: compiling, random numbers, bit tricks and threads."""
