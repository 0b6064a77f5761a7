"""The first paper's SVM: a linear classifier that tells a text's role in an event from its wording alone."""
