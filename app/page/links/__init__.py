"""The links that players paste into a chat: a preview for the app, and a way on for a browser."""
