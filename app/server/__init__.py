"""A running node: its resources, its chores, its health and uvicorn."""
