"""A class that takes the course together: its assignments, its pupils' nicknames, and what their answers add up to."""
