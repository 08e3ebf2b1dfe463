"""What the account routes take and give."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from app.accounts import names, passwords
from app.web.problems import Fault, ProblemError

NewName = Annotated[
    str,
    AfterValidator(names.clean_name),
    Field(description="2 to 32 letters, marks, digits, `_`, `-` or inner spaces, in any script."),
]
NewPassword = Annotated[
    str, AfterValidator(passwords.check_password), Field(description="8 to 256 characters.")
]


class Registration(BaseModel):
    username: NewName
    password: NewPassword


class Credentials(BaseModel):
    username: str
    password: str


class PortalSignIn(BaseModel):
    token: str = Field(description="The portal's JWT, with `sub`, `aud`, `exp` and maybe `name`.")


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
    password: str | SkipJsonSchema[None] = Field(
        None, description="Needed, unless a portal made the account."
    )
    portal_token: str | None = Field(
        None, description="To delete a portal's account: a token that would sign it in now."
    )

    def required_password(self) -> str:
        if self.password is None:
            raise ProblemError(Fault.INVALID_REQUEST, "password: Field required.")
        return self.password


class RecoveryCode(BaseModel):
    recovery_code: str


class WaitingGuest(BaseModel):
    refresh_token: str = Field(description="The guest's.")


class GuestJoined(BaseModel):
    guest_joined: bool = Field(description="False while the account is at its daily limit.")


class Heir(BaseModel):
    id: str
    username: str


class Fate(BaseModel):
    fate: Literal["joined", "deleted"] | None = Field(
        description="Null for a user who has not ended, or of whom nothing is known."
    )
    account: Heir | None = Field(description="The account that a guest has joined.")
