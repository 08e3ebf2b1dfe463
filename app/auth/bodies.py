"""What a sign-in gives."""

from typing import Literal

from pydantic import BaseModel, Field

from app.web.parameters import ALWAYS_SENT


class User(BaseModel):
    model_config = ALWAYS_SENT

    id: str
    username: str | None
    guest: bool
    portal_id: str | None = Field(
        None, description="The portal's `sub` for an account that it signs in, with no password."
    )


class Tokens(BaseModel):
    model_config = ALWAYS_SENT

    access_token: str
    token_type: Literal["bearer"] = "bearer"
    expires_in: int = Field(description="The access token's life, in seconds.")
    refresh_token: str
    user: User
    recovery_code: str | None = Field(
        None, description="Given on registering or recovering. It resets the password."
    )
    guest_joined: bool = Field(
        False, description="Whether the calling guest's matches, wins and tickets were taken in."
    )
