"""`mmarp.simulate`: the warehouse's own models, run in memory on a few headlines."""
