"""The routes, one file for each feature. A route reads its request, calls one verb, and answers.

A route's docstring and types become its entry in the OpenAPI document.
"""

from teeter.server.routes import classes, coach, lessons, printing, puzzles, status, tables, teaching

ROUTERS = [
    tables.creation_routes,
    tables.routes,
    tables.other_routes,
    *(feature.routes for feature in (coach, lessons, classes, teaching, puzzles, printing, status)),
]
