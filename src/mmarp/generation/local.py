"""Generation on this machine, in left-padded batches of similar length."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import GenerationConfig

from mmarp.generation.base import Generator, Message, encoded
from mmarp.scoring.loading.hardware import float_dtype, on_best_device
from mmarp.scoring.loading.weights import fitting_in_memory, load_model, stoppable
from mmarp.scoring.planning.tokens import PromptTokenizer

# Bounds the key-value cache: about 1 GB for a 7B model in bfloat16.
BATCH_TOKENS = 8192


class LocalGenerator(Generator):
    def __init__(self, model: str, dtype: str) -> None:
        super().__init__()
        self._model, self._tokens = model, PromptTokenizer(model)
        with fitting_in_memory(model):
            self._network = on_best_device(lambda device: self._greedy_network(dtype, device))
        self.precision = float_dtype(dtype, self._network.device.type)

    def _greedy_network(self, dtype: str, device: str) -> Any:
        network = load_model(self._model, float_dtype(dtype, device), device)
        ends = network.generation_config.eos_token_id
        ends = [*(ends if isinstance(ends, list) else [ends]), self._tokens.tokenizer.eos_token_id]
        self._ends = [token for token in ends if token is not None]
        # A model's own settings may sample or penalise repeats, and neither is greedy.
        network.generation_config = GenerationConfig(
            do_sample=False,
            eos_token_id=self._ends or None,
            pad_token_id=min(self._ends, default=0),
        )
        if device == "mps":
            # Only a pass shows whether an operator is missing.
            ones = torch.ones(1, 2, dtype=torch.long, device=network.device)
            network.generate(ones, attention_mask=ones, max_new_tokens=2)
        return network

    def _answer(self, messages: list[Message], max_new_tokens: int) -> list[str]:
        prompts = encoded(self._tokens, messages, max_new_tokens)
        answers: dict[int, str] = {}
        with fitting_in_memory(self._model), stoppable(self._network, self.stop):
            for batch in _batches([len(prompt) + max_new_tokens for prompt in prompts]):
                continued = self._continue([prompts[number] for number in batch], max_new_tokens)
                answers.update(zip(batch, continued, strict=True))
        return [answers[number] for number in range(len(prompts))]

    @torch.inference_mode()
    def _continue(self, prompts: list[list[int]], max_new_tokens: int) -> list[str]:
        rows = [torch.tensor(prompt, device=self._network.device) for prompt in prompts]
        padded = pad_sequence(rows, batch_first=True, padding_value=-1, padding_side="left")
        output = self._network.generate(
            padded.clamp(min=0), attention_mask=(padded >= 0).long(), max_new_tokens=max_new_tokens
        )
        new_tokens = output[:, padded.shape[1] :].tolist()
        return [self._decode(*pair) for pair in zip(prompts, new_tokens, strict=True)]

    def _decode(self, prompt: list[int], new_tokens: list[int]) -> str:
        """Decodes after the prompt, since some tokenizers drop the space that opens a text."""
        reply = list(takewhile(lambda token: token not in self._ends, new_tokens))
        before, whole = self._tokens.tokenizer.batch_decode(
            [prompt, prompt + reply], skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return str(whole[len(before) :])


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """Positions, longest first, so that a lack of memory shows at once."""
    waiting = sorted(range(len(lengths)), key=lambda number: -lengths[number])
    while waiting:
        size = max(1, BATCH_TOKENS // lengths[waiting[0]])
        yield waiting[:size]
        del waiting[:size]
