"""From a grid of cells to a sheet with a row for each sample: the header, summaries and numbers."""
