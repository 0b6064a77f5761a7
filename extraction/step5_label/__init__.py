"""Step 5: score each piece of text as a name and as a venue, by cues, by the SVM and by its slot."""
