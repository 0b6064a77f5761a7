"""Step 2: mark the lines that give an event's day. Records are sought only around these."""
