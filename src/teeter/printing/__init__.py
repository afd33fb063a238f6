"""Angles on paper. Each module that makes a PDF loads ReportLab, so import it only when it is needed."""
