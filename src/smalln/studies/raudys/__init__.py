"""The studies of Raudys' chapter 3."""
