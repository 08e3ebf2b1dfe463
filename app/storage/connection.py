"""What a query is run on."""

from sqlalchemy.ext.asyncio import AsyncConnection

Connection = AsyncConnection
