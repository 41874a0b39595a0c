"""Tell when two spellings are one player's name."""

import re
import unicodedata
from functools import lru_cache

_UNSEEN = re.compile(r"[\s\u00ad\u200b-\u200f\u2060\ufeff]")


@lru_cache(maxsize=4096)  # a club's few names come again in every row
def name_key(name: str) -> str:
    """Return what is left of a name without its case, its spacing or its Unicode form."""
    if name.isascii():
        return "".join(name.lower().split())
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return _UNSEEN.sub("", folded).replace("\u2019", "'")


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))
