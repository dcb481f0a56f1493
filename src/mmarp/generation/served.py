"""Generation on the server that scores, from the same token ids as on this machine."""

from mmarp.generation.base import Generator, Message, encoded
from mmarp.scoring.backends.servers import NEUTRAL_SAMPLING, open_server
from mmarp.scoring.spec import ScorerSpec


class ServerGenerator(Generator):
    def __init__(self, spec: ScorerSpec) -> None:
        super().__init__()
        self._server = open_server(spec)

    def _answer(self, messages: list[Message], max_new_tokens: int) -> list[str]:
        prompts = encoded(self._server.tokenizer, messages, max_new_tokens)
        with self._server.connected(self.stop) as client:
            greedy = {"model": self._server.model, "max_tokens": max_new_tokens, "temperature": 0}
            bodies = [NEUTRAL_SAMPLING | greedy | {"prompt": prompt} for prompt in prompts]
            replies = client.post_all("/v1/completions", bodies)
            return [reply["choices"][0]["text"] for reply in replies]
