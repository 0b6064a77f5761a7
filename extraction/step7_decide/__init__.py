"""Step 7: decide which regions list events, and which of their records are the page's."""
