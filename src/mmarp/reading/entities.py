"""Decodes HTML entities in a column of texts."""

import html
import re
from html.entities import html5

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import Column, matches, whole

# The semicolon is required, or a link's `&copy=1` would turn into a sign.
ENTITY = r"&(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});"
# `&amp;` goes last, so that `&amp;lt;` is decoded once only.
COMMON = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'", "&amp;": "&"}


def decode_entities(texts: Column) -> pa.Array:
    """Arrow replaces the five that tweets are full of. Python sees only texts with rarer ones."""
    texts = whole(texts)
    has_entity = matches(texts, ENTITY)
    if not has_entity.true_count:
        return texts
    encoded = decoded = texts.filter(has_entity)
    for entity, character in COMMON.items():
        decoded = pc.replace_substring(decoded, entity, character)
    is_rare = matches(decoded, ENTITY)
    rare = [re.sub(ENTITY, _character, text) for text in encoded.filter(is_rare).to_pylist()]
    decoded = pc.replace_with_mask(decoded, is_rare, pa.array(rare, pa.string()))
    return pc.replace_with_mask(texts, has_entity, decoded)


def _character(entity: re.Match[str]) -> str:
    if entity[1].startswith("#"):
        return html.unescape(entity[0])
    return html5.get(entity[0][1:], entity[0])
