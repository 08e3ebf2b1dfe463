"""What the account routes take and give."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from app.accounts import names, passwords

NewName = Annotated[
    str,
    AfterValidator(names.clean_name),
    Field(description="2 to 32 letters, marks, digits, `_`, `-` or inner spaces, in any script."),
]
NewPassword = Annotated[
    str, AfterValidator(passwords.check_password), Field(description="8 to 256 characters.")
]


class User(BaseModel):
    id: str
    username: str | None
    guest: bool


class Tokens(BaseModel):
    access_token: str
    token_type: Literal["bearer"] = "bearer"
    expires_in: int = Field(description="The access token's life, in seconds.")
    refresh_token: str
    user: User
    recovery_code: str | None = Field(
        None, description="Given once, on registering or recovering. It resets the password."
    )
    guest_joined: bool = Field(
        False, description="Whether the calling guest's matches, wins and tickets were taken in."
    )


class Registration(BaseModel):
    username: NewName
    password: NewPassword


class Credentials(BaseModel):
    username: str
    password: str


class Refresh(BaseModel):
    refresh_token: str | None = Field(None, description="A page may leave it to the cookie.")


class Recovery(BaseModel):
    username: str
    recovery_code: str
    password: NewPassword


class PasswordChange(BaseModel):
    password: str
    new_password: NewPassword


class Confirmation(BaseModel):
    password: str
