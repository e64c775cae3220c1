"""From a sample, through its splits, to stored scores and the measures of them."""
