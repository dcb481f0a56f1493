"""Sends the work elsewhere: to a model server, or to workers that each run the engine."""
