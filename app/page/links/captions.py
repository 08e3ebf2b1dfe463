"""What a preview says, in Khmer and English, since nobody knows who is in the chat."""

from collections.abc import Sequence
from typing import NamedTuple


class Caption(NamedTuple):
    title: str
    description: str


DAILY = Caption(
    "ការចែកបៀរប្រចាំថ្ងៃ · The daily deal of Hearts",
    "បៀរដូចគ្នាសម្រាប់គ្រប់គ្នា លេងបានតែម្ដង។ · The same four hands for everyone, and one try.",
)


def invitation(host: str | None = None) -> Caption:
    title = "មកលេងបៀរបេះដូងជាមួយគ្នា · Come and play Hearts"
    return Caption(
        f"{title} · {host}" if host else title,
        "ចុចដើម្បីចូលអង្គុយ ដោយមិនបាច់មានគណនី។ · Tap to take a seat. No account is needed.",
    )


def replay(names: Sequence[str] = ()) -> Caption:
    title = "មើលការប្រកួតបេះដូង · Watch a match of Hearts"
    return Caption(
        f"{title} · {', '.join(names)}" if names else title,
        "មើលគ្រប់ការ៉េ ដោយបើកបៀរទាំងអស់។ · Step through every trick, with all hands up.",
    )
