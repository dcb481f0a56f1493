"""Runs a model on this machine, in torch. `local.py` chooses the path and the precision."""
