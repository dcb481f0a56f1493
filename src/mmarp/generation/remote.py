"""Generation through an OpenAI-compatible chat endpoint."""

import threading
from typing import Any

from mmarp.errors import MmarpError
from mmarp.generation.base import Generator, Message
from mmarp.http import JsonClient

_ENDPOINT = "/chat/completions"
# Beyond the answer itself: room to end a sentence, and then room for a model to reason first.
_SPARE_TOKENS = (256, 4000)


def chat_client(chat_url: str, stop: threading.Event) -> JsonClient:
    return JsonClient(chat_url.replace(_ENDPOINT, ""), stop)


class ChatGenerator(Generator):
    """The API has no standard way to start a reply, so the model is asked to repeat the start.

    A reply that is cut short, filtered or refused is given as empty."""

    def __init__(self, model: str, chat_url: str) -> None:
        super().__init__()
        self._chat_url = chat_url
        self._name = chat_client(chat_url, self.stop).name
        self._settings: dict[str, Any] = {"model": model, "temperature": 0}
        self._limit_name = "max_tokens"

    def _answer(self, messages: list[Message], max_new_tokens: int) -> list[str]:
        answers, wanted = dict.fromkeys(messages, ""), messages
        for spare in _SPARE_TOKENS:
            choices = dict(zip(wanted, self._choices(wanted, max_new_tokens + spare), strict=True))
            wanted = [
                one for one, choice in choices.items() if choice.get("finish_reason") == "length"
            ]
            for (text, reply), choice in choices.items():
                if choice.get("finish_reason") not in ("length", "content_filter"):
                    content = choice["message"].get("content") or ""
                    answers[text, reply] = content.lstrip().removeprefix(reply)
        return list(answers.values())

    def _choices(self, messages: list[Message], limit: int) -> list[dict[str, Any]]:
        bodies = [
            self._settings | {"messages": [_user_turn(*message)], self._limit_name: limit}
            for message in messages
        ]
        try:
            responses = chat_client(self._chat_url, self.stop).post_all(_ENDPOINT, bodies)
        except MmarpError as error:
            if not self._yield_to(str(error)):
                raise
            return self._choices(messages, limit)
        return list(map(self._first_choice, responses))

    def _yield_to(self, refusal: str) -> bool:
        """Reasoning models take neither `max_tokens` nor a temperature, and say so."""
        if "max_completion_tokens" in refusal and self._limit_name == "max_tokens":
            self._limit_name = "max_completion_tokens"
            return True
        return "temperature" in refusal and self._settings.pop("temperature", None) is not None

    def _first_choice(self, response: Any) -> dict[str, Any]:
        match response:
            case {"choices": [{"message": dict()} as choice, *_]}:
                return choice
        raise MmarpError(
            f"The server at {self._name} did not send a chat completion. Check chat_url."
        )


def _user_turn(text: str, reply: str) -> dict[str, str]:
    content = f"{text}\n\nBegin your reply with these words: {reply}" if reply else text
    return {"role": "user", "content": content}
