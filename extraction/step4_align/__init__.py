"""Step 4: align a region's records, so that the pieces which play one role share a slot."""
