"""Wraps a message in a model's chat format, keeping the message as plain text."""

import re
from datetime import datetime
from typing import Any

from jinja2 import TemplateError

from mmarp.errors import MmarpError

THINKING_SWITCH = "enable_thinking"
_MESSAGE, _REPLY = "MMARPMESSAGE", "MMARPREPLY"
_TURNS = [{"role": "user", "content": _MESSAGE}, {"role": "assistant", "content": _REPLY}]
# Some templates print today's date, which would change scores daily. This is Llama 3's fallback.
_FIXED_DAY = datetime(2024, 7, 26)
_CLOCK_CALL = re.compile(r"""strftime_now\(\s*("[^"]*"|'[^']*')\s*\)""")
_MARKER = re.compile(r"<[^<>\s]+>|\[[^\[\]\s]+\]")


class ChatFormat:
    """The template runs once, on placeholders and without a system turn: it never sees our text."""

    def __init__(self, tokenizer: Any) -> None:
        self.frame = self.default_frame = _frame(tokenizer)
        if tokenizer.chat_template and THINKING_SWITCH in tokenizer.get_chat_template():
            self.frame = _frame_without_thinking(tokenizer)
        self._opening, self._between = self.frame
        markers = set(_MARKER.findall(self._opening + self._between))
        markers |= {
            token.content
            for token in tokenizer.added_tokens_decoder.values()
            if token.special or _MARKER.fullmatch(token.content)
        }
        escaped = sorted(re.escape(marker) for marker in markers if marker.strip())
        self._control = re.compile("|".join(escaped) or "(?!)")

    def render(self, message: str, reply: str = "") -> str:
        """The prompt for a user's `message`, with the assistant's turn begun by `reply`."""
        between = self._between if reply else self._between.rstrip(" ")
        return self._opening + self._defuse(message) + between + self._defuse(reply)

    def _defuse(self, text: str) -> str:
        """A space after its first character turns a control token into ordinary text."""
        count = 1
        while count:
            text, count = self._control.subn(_split, text)
        return text


def _split(marker: re.Match[str]) -> str:
    return f"{marker[0][0]} {marker[0][1:]}" if len(marker[0]) > 1 else ""


def _frame(tokenizer: Any, **settings: bool) -> tuple[str, str]:
    """What precedes the message, and what stands between it and the reply."""
    if not tokenizer.chat_template:
        adds_bos = tokenizer.encode("a")[:1] == [tokenizer.bos_token_id]
        return tokenizer.bos_token if adds_bos else "", "\n\n"
    rendered = _rendered(tokenizer, _TURNS, **settings)
    frame = re.match(f"(.*?){_MESSAGE}(.*?){_REPLY}", rendered, re.DOTALL)
    if not frame:
        raise MmarpError("The model's chat template drops the user's or the assistant's turn.")
    return frame[1], frame[2]


def _frame_without_thinking(tokenizer: Any) -> tuple[str, str]:
    """The reply must come at once. Gemma 4 expects an empty thought before a new one only."""
    off = {THINKING_SWITCH: False}
    opening, between = _frame(tokenizer, **off)
    invitation = _rendered(tokenizer, _TURNS[:1], add_generation_prompt=True, **off)
    before_new_reply = invitation.partition(_MESSAGE)[2]
    return opening, before_new_reply if before_new_reply.startswith(between) else between


def _rendered(tokenizer: Any, turns: list[dict[str, str]], **settings: bool) -> str:
    # transformers passes no function to a template, so the day is written into its source.
    template = _CLOCK_CALL.sub(
        lambda call: _FIXED_DAY.strftime(call[1]), tokenizer.get_chat_template()
    )
    try:
        # Any other use of the clock fails, instead of reading it.
        return tokenizer.apply_chat_template(
            turns, chat_template=template, tokenize=False, strftime_now=None, **settings
        )
    except (TemplateError, TypeError) as error:
        raise MmarpError(f"The model's chat template fails: {error}") from None
