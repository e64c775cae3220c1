"""`assess`: from stored scores to the signal, the choice, the result and its display."""
