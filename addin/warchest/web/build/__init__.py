"""Packing the page, Python and Warchest into one HTML file."""
