"""The database: opening it, its schema and migrations, and the store over it."""
