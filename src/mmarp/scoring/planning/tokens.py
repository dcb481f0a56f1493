"""Turns prompts and options into token ids, tokenising each shared context once."""

from collections.abc import Sequence
from typing import NamedTuple

from mmarp.errors import MmarpError
from mmarp.scoring.loading.model_files import base_model, model_folder, tokenizer_folder
from mmarp.scoring.planning.chat import ChatFormat
from mmarp.scoring.planning.prefixes import common_length, runs_sharing

_WORTH_SHARING_CHARS = 160
_OVERLAP_CHARS = 48
_AGREEING_TOKENS = 4

Tokens = tuple[int, ...]


class Continuation(NamedTuple):
    """A prompt's tokens followed by those of one option."""

    tokens: list[int]
    option_length: int


class PromptTokenizer:
    """A model's tokenizer, chat format and length limit."""

    def __init__(self, model: str) -> None:
        from transformers import AutoConfig, AutoTokenizer

        folder = model_folder(model, with_weights=False)
        if base := base_model(folder):
            folder = model_folder(base, with_weights=False)
        try:
            # With mistral-common installed, Mistral's tokenizers would load without a template.
            self.tokenizer = AutoTokenizer.from_pretrained(
                tokenizer_folder(model), trust_remote_code=False, mistral_format=False
            )
            self.config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        except (OSError, ValueError) as error:
            reason = " ".join(str(error).split())[:300]
            raise MmarpError(
                f"The tokenizer or config.json of {model} does not load: {reason}"
            ) from None
        self.chat = ChatFormat(self.tokenizer)
        self.render = self.chat.render
        # What every rendered prompt begins with. The last token may merge with the message.
        openings = self._encode_whole([self.render(message) for message in ("News", "1")])
        self.opening = openings[0][: common_length(*openings)]
        config = self.config.get_text_config()
        limits = (getattr(config, name, 0) for name in ("max_position_embeddings", "max_seq_len"))
        self.max_tokens: int = next(filter(None, limits), 1_000_000)

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        """Each rendered text's ids, as if tokenised whole. No special tokens are added."""
        ordered = sorted(set(texts))
        ids = dict(zip(ordered, self._encode_sorted(ordered), strict=True))
        return [ids[text] for text in texts]

    def continuations(
        self, prompts: Sequence[str], options: Sequence[Sequence[str]]
    ) -> list[Continuation]:
        """One continuation per option, in order."""
        has_bare_text = any(isinstance(each, str) for each in (prompts, *options))
        if has_bare_text or len(prompts) != len(options):
            raise MmarpError("Give one list of options for each prompt.")
        wholes = [
            prompt + option
            for prompt, each in zip(prompts, options, strict=True)
            for option in each
        ]
        encoded = self.encode([*prompts, *wholes])
        whole_ids = iter(encoded[len(prompts) :])
        return [
            self._continuation(prompt, prompt_ids, option, next(whole_ids))
            for prompt, prompt_ids, each in zip(prompts, encoded, options, strict=False)
            for option in each
        ]

    def _continuation(
        self, prompt: str, prompt_ids: list[int], option: str, ids: list[int]
    ) -> Continuation:
        if not prompt_ids or not option:
            raise MmarpError("A prompt and each of its options must hold some text.")
        if len(ids) > self.max_tokens:
            raise MmarpError(
                f"A prompt is too long: {len(ids):,} tokens with its option, and the model takes "
                f"{self.max_tokens:,}. Shorten it, or lower the experiment's context_tokens. "
                f"It ends {prompt[-80:]!r}."
            )
        if len(ids) == len(prompt_ids) or ids[: len(prompt_ids)] != prompt_ids:
            raise MmarpError(
                f"The option {option!r} merges into the last token of the prompt ending "
                f"{prompt[-30:]!r}. End the prompt on a word and start the option with a space."
            )
        return Continuation(ids, len(ids) - len(prompt_ids))

    def _encode_sorted(self, texts: list[str]) -> list[list[int]]:
        runs = [texts[run] for run in runs_sharing(texts, _WORTH_SHARING_CHARS)]
        firsts = self._encode_whole([run[0] for run in runs])
        return [ids for run in zip(runs, firsts, strict=True) for ids in self._encode_run(*run)]

    def _encode_run(self, texts: list[str], first: list[int]) -> list[list[int]]:
        """Tokenises from a word shortly before the texts part, and joins that to `first`.

        Merges can cross any cut, so a join counts only where both tokenisations agree again.
        """
        shared = common_length(texts[0], texts[-1])
        cut = texts[0].rfind(" ", 0, max(shared - _OVERLAP_CHARS, 0))
        if len(texts) == 1 or cut <= 0:
            return [first, *self._encode_whole(texts[1:])]
        first_tail, *tails = self._encode_sorted([text[cut:] for text in texts])
        agreeing = common_length(first[::-1], first_tail[::-1])
        head, skipped = first[: len(first) - agreeing], len(first_tail) - agreeing
        needed = skipped + _AGREEING_TOKENS
        return [first] + [
            head + tail[skipped:]
            if agreeing >= _AGREEING_TOKENS and tail[:needed] == first_tail[:needed]
            else self._encode_whole([text])[0]
            for text, tail in zip(texts[1:], tails, strict=True)
        ]

    def _encode_whole(self, texts: list[str]) -> list[list[int]]:
        if not texts:
            return []
        encoded = self.tokenizer(
            texts, add_special_tokens=False, return_attention_mask=False, verbose=False
        )
        return list(encoded["input_ids"])
