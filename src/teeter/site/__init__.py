"""The page as an app that needs no server: the files that Python adds to the built page, and the static site."""
