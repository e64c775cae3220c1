"""The studies of Nedel'ko's paper."""
