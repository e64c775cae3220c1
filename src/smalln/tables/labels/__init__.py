"""Which column or file holds the labels, and which classes they give."""
