"""Seeing why: a page's reading, retold as plain text (`explanation`) or as a coloured page (`coloured_page`)."""
