"""Asks a model for just the scores and answers that the store lacks, and stores them."""
