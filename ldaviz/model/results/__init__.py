"""The results of one method on one data set."""
