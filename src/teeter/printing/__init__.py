"""Makes the printable files for Angles: PDFs and an STL. ReportLab is slow to load, so import these modules late."""
