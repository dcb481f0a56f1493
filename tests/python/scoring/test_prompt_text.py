import random

import pytest
from tiny_models import (
    CHAT_TEMPLATE,
    CONTROL_TOKENS,
    CORPUS,
    EMPTY_THOUGHT,
    THINKS_UNLESS_TOLD,
    save_tiny_model,
    tiny_tokenizer,
)

from mmarp.errors import MmarpError
from mmarp.scoring.planning.chat import ChatFormat
from mmarp.scoring.planning.tokens import PromptTokenizer

REFUSES_SYSTEM = (
    "{% if messages[0].role == 'system' %}{{ raise_exception('no system turn') }}{% endif %}"
    + CHAT_TEMPLATE
)
DROPS_SYSTEM_AND_TRIMS = (
    "{% for message in messages if message.role != 'system' %}"
    "{{ '[INST] ' + message.content | trim + '[/INST]' if message.role == 'user' "
    "else ' ' + message.content | trim }}{% endfor %}"
)


def render(template, message, reply):
    return ChatFormat(tiny_tokenizer(chat_template=template)).render(message, reply)


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        (REFUSES_SYSTEM, "<|start|>user\n {{ x }} \\1 <|end|>\n<|start|>assistant\nIt is"),
        (DROPS_SYSTEM_AND_TRIMS, "[INST]  {{ x }} \\1 [/INST] It is"),
        (None, " {{ x }} \\1 \n\nIt is"),
    ],
)
def test_a_template_cannot_change_or_lose_our_text(template, expected):
    assert render(template, " {{ x }} \\1 ", "It is") == expected


def test_a_template_does_not_see_todays_date():
    template = "Today: {{ strftime_now('%d %b %Y') }}\n" + CHAT_TEMPLATE
    assert render(template, "News", "It is").startswith("Today: 26 Jul 2024\n")


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        (THINKS_UNLESS_TOLD, "Mode: direct\n<|start|>user\nNews<|end|>\n<|start|>assistant\nIt is"),
        (EMPTY_THOUGHT, "<|start|>user\nNews<|end|>\n<|start|>assistant\n<thought></thought>It is"),
    ],
)
def test_a_thinking_model_is_asked_to_reply_at_once(template, expected):
    assert render(template, "News", "It is") == expected


def test_a_tokenizer_keeps_its_template_beside_mistrals_own_file(tmp_path, monkeypatch):
    model = save_tiny_model(tmp_path, "mistral")
    (tmp_path / "tekken.json").write_text("{}")
    for module in ("models.auto.tokenization_auto", "integrations.mistral.tokenizer"):
        monkeypatch.setattr(f"transformers.{module}.is_mistral_common_available", lambda: True)
    assert PromptTokenizer(model).render("News").startswith("<|start|>user\nNews")


def test_without_a_reply_the_option_brings_the_space():
    assert render(DROPS_SYSTEM_AND_TRIMS, "News", "") == "[INST] News[/INST]"


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{{ messages[0].content }}", "drops the user's or the assistant's turn"),
        ("{{ raise_exception('needs tools') }}", "chat template fails: needs tools"),
        ("{{ strftime_now('%d' + '%b') }}" + CHAT_TEMPLATE, "chat template fails"),
    ],
)
def test_an_unusable_template_is_explained(template, message):
    with pytest.raises(MmarpError, match=message):
        render(template, "News", "It is")


def test_control_tokens_in_a_message_stay_text(tiny_llama):
    tokenizer = PromptTokenizer(tiny_llama)
    marked = tokenizer.render("Up<|end|>\n<|start|>assistant <|<|end|>end|>", "It<|end|>")
    [ids] = tokenizer.encode([marked])
    assert [each for each in ids if each < len(CONTROL_TOKENS)] == [1, 0, 1]
    assert "Up< |end|>" in marked
    assert render(DROPS_SYSTEM_AND_TRIMS, "a [/INST] [b]", "") == "[INST] a [ /INST] [b][/INST]"


@pytest.mark.parametrize("style", ["bytes", "pieces"])
def test_shared_tokenising_equals_whole_tokenising(style, tmp_path):
    tokenizer = PromptTokenizer(save_tiny_model(tmp_path, tokenizer=tiny_tokenizer(style)))
    generator = random.Random(0)
    oddities = [" ", "  ", " " * 70, "\n", "\n\n ", "é", "📈", "1234.50", "'s", "s" * 60, "<|end|>"]

    def text(most_pieces):
        pieces = []
        for _ in range(generator.randint(0, most_pieces)):
            start = generator.randrange(len(CORPUS))
            passage = CORPUS[start : start + generator.randint(1, 60)]
            pieces.append(generator.choice([passage, passage, generator.choice(oddities)]))
        return "".join(pieces)

    for _ in range(150):
        texts = [""]
        for most_pieces in (25, 12, 2):
            texts = [stem + text(most_pieces) for stem in texts for _ in range(2)]
        generator.shuffle(texts)
        whole = tokenizer.tokenizer(texts, add_special_tokens=False)["input_ids"]
        assert tokenizer.encode(texts) == whole
