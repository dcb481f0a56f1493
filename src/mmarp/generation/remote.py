"""Generation through an OpenAI-compatible chat endpoint."""

import os
from typing import Any

from mmarp.errors import MmarpError
from mmarp.generation.base import Generator, Message
from mmarp.http import JsonClient

_ENDPOINT = "/chat/completions"


class ChatGenerator(Generator):
    """The API has no standard way to start a reply, so the model is asked to repeat the start."""

    def __init__(self, model: str, chat_url: str) -> None:
        super().__init__()
        self._model = model
        base_url = chat_url.replace(_ENDPOINT, "")
        self._client = JsonClient(base_url, self.stop, os.environ.get("MMARP_API_KEY", ""))

    def _answer(self, messages: list[Message], max_new_tokens: int) -> list[str]:
        requests = [self._request(text, reply, max_new_tokens) for text, reply in messages]
        self._client.stop = self.stop
        responses = self._client.post_all(_ENDPOINT, requests)
        return [
            self._content(response).lstrip().removeprefix(reply)
            for response, (_, reply) in zip(responses, messages, strict=True)
        ]

    def _request(self, text: str, reply: str, max_new_tokens: int) -> dict[str, Any]:
        content = f"{text}\n\nBegin your reply with these words: {reply}" if reply else text
        return {
            "model": self._model,
            "messages": [{"role": "user", "content": content}],
            "temperature": 0,
            # Room to repeat the start, at a generous two characters a token.
            "max_tokens": max_new_tokens + (len(reply) + 1) // 2,
        }

    def _content(self, response: Any) -> str:
        match response:
            case {"choices": [{"message": {"content": str(content)}}, *_]}:
                return content
            case {"choices": [{"message": dict()}, *_]}:
                # A refusal or a content filter: an answer with nothing in it.
                return ""
        raise MmarpError(
            f"The server at {self._client.name} did not send a chat completion. Check chat_url."
        )
