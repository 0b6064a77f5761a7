"""Step 6: make a record of each block, completed from its context."""
