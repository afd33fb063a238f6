"""A pupil is an animal and a number. The picture is for those who cannot yet read."""

from typing_extensions import TypedDict

# None is a common taunt in English, Polish or Portuguese, which rules out the pig, donkey, whale, deer and duck.
ANIMALS = {
    "fox": "🦊",
    "owl": "🦉",
    "panda": "🐼",
    "dolphin": "🐬",
    "lion": "🦁",
    "bee": "🐝",
    "penguin": "🐧",
    "rabbit": "🐰",
    "tiger": "🐯",
    "koala": "🐨",
    "butterfly": "🦋",
    "hedgehog": "🦔",
    "octopus": "🐙",
    "squirrel": "🐿️",
    "eagle": "🦅",
    "ladybird": "🐞",
    "bear": "🐻",
    "zebra": "🦓",
    "wolf": "🐺",
    "unicorn": "🦄",
    "fish": "🐠",
    "kangaroo": "🦘",
    "crab": "🦀",
    "swan": "🦢",
}


class Nickname(TypedDict):
    number: int
    animal: str
    emoji: str


def nickname(number: int) -> Nickname:
    """Of the pupil who was the `number`th to join."""
    animal = list(ANIMALS)[(number - 1) % len(ANIMALS)]
    return {"number": number, "animal": animal, "emoji": ANIMALS[animal]}
