"""A class that takes the course together: its pupils' nicknames, and what their answers add up to."""
