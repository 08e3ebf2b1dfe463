"""A portal's backend, which reads the feed with the operator's key."""

# The last byte of this Khmer letter is a space in Latin-1.
OPERATOR_KEY = "a key that only the operator has ហ"
AS_OPERATOR = {"Authorization": f"Bearer {OPERATOR_KEY}".encode()}


class FeedReader:
    def __init__(self, server):
        self.server, self.after = server, ""

    def page(self, server=None, **query):
        query = {"after": self.after} | query
        answer = (server or self.server).get(
            "/api/v1/operator/results", params=query, headers=AS_OPERATOR
        )
        assert answer.status_code == 200, answer.text
        self.after = answer.json()["next"]
        return answer.json()["results"]

    def caught_up(self):
        while self.page(limit=1000):
            pass
        return self


async def history_as_fed(client, portal_id=None):
    """What the feed should say of a player, oldest first."""
    rows = (await client.call("GET", "/me/history", limit=100))["results"]
    return [row | {"user_id": client.tokens.user.id, "portal_id": portal_id} for row in rows[::-1]]
