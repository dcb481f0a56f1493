"""What to know before a build: its cost, and whether its model can do the job."""
