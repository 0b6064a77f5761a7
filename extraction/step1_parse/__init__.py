"""Step 1, once `page` has built the tree: the lines that a reader sees, with their captions, tables and headings."""
