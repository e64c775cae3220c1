"""From a sheet's columns to features: numbers, categories, IDs and codes for missing values."""
