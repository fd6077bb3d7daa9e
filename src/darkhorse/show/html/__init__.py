"""Views as HTML, for the web page and for reports."""
