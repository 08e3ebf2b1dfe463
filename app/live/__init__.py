"""Tables in play: their sockets, their clocks, and the news between nodes."""
