"""Results, the leaderboard, and a player's record."""
