import pytest
import torch
from peft import LoraConfig, get_peft_model
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import GenerationConfig, LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

from mmarp.errors import MmarpError
from mmarp.generation import load_generator, local
from mmarp.scoring.loading import hardware
from mmarp.scoring.planning.tokens import PromptTokenizer

WORDS = ["up", "down", "buy", "sell", "flat", "news", "price", "is"]
MESSAGES = [(" ".join((WORDS * 2)[n : 2 * n + 1]), "price is" if n % 2 else "") for n in range(8)]
END = 0


def random_network():
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = LlamaConfig(
        vocab_size=2 + len(WORDS),
        num_hidden_layers=2,
        max_position_embeddings=64,
        initializer_range=0.3,
        eos_token_id=END,
        **sizes,
    )
    return LlamaForCausalLM(config).eval()


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """Its tokenizer has no padding token and drops a text's opening space, as Mistral's does."""
    folder = tmp_path_factory.mktemp("model")
    tokens = ["</s>", "?", *(f"▁{word}" for word in WORDS)]
    backend = Tokenizer(models.WordLevel({token: n for n, token in enumerate(tokens)}, "?"))
    backend.pre_tokenizer, backend.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    template = "{% for message in messages %}{{ message.content }} </s> {% endfor %}"
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=backend, eos_token="</s>", chat_template=template
    )
    tokenizer.save_pretrained(folder)
    network = random_network()
    network.generation_config = GenerationConfig(
        do_sample=True, temperature=5.0, repetition_penalty=3.0, eos_token_id=END
    )
    network.save_pretrained(folder)
    return str(folder)


def one_token_at_a_time(network, model, max_new_tokens):
    tokens = PromptTokenizer(model)
    answers = []
    for ids in tokens.encode([tokens.render(*message) for message in MESSAGES]):
        answer = ""
        for _ in range(max_new_tokens):
            ids = [*ids, int(network(torch.tensor([ids])).logits[0, -1].argmax())]
            if ids[-1] == END:
                break
            answer += tokens.tokenizer.convert_ids_to_tokens(ids[-1]).replace("▁", " ")
        answers.append(answer)
    return answers


@pytest.mark.parametrize("batch_tokens", [1, 60, 8192])
def test_batches_give_the_plain_greedy_answers(model, batch_tokens, monkeypatch):
    monkeypatch.setattr(local, "BATCH_TOKENS", batch_tokens)
    expected = one_token_at_a_time(random_network(), model, 10)

    assert load_generator(model, "float32").generate(MESSAGES, 10) == expected
    assert len({len(answer.split()) for answer in expected}) > 1


def test_an_adapter_changes_the_answers(model, tmp_path):
    adapted = get_peft_model(random_network(), LoraConfig(lora_alpha=64, init_lora_weights=False))
    adapted.peft_config["default"].base_model_name_or_path = model
    adapted.save_pretrained(tmp_path)

    answers = load_generator(str(tmp_path), "float32").generate(MESSAGES, 5)

    assert answers == one_token_at_a_time(adapted, model, 5)
    assert answers != one_token_at_a_time(random_network(), model, 5)


def test_stop_takes_effect_inside_a_forward_pass(model):
    generator = load_generator(model)
    first, second = generator._network.model.layers
    finished = []
    first.register_forward_hook(lambda *_: generator.stop.set())
    second.register_forward_hook(lambda layer, *_: finished.append(layer))

    with pytest.raises(MmarpError, match="Interrupted"):
        generator.generate(MESSAGES, 10)

    assert finished == []


def test_no_messages_give_no_answers(model):
    assert load_generator(model).generate([], 10) == []


@pytest.mark.parametrize(
    ("dtype", "max_new_tokens", "message"),
    [("auto", 60, "too long"), ("auto", 0, "use 1 or more"), ("int4", 5, "dtype is 'int4'")],
)
def test_impossible_settings_are_explained(model, dtype, max_new_tokens, message):
    with pytest.raises(MmarpError, match=message):
        load_generator(model, dtype).generate(MESSAGES, max_new_tokens)


def test_a_model_that_mps_cannot_run_writes_on_the_cpu(model, monkeypatch):
    monkeypatch.setattr(hardware, "best_device", lambda: "cpu")
    expected = load_generator(model, "float32").generate(MESSAGES, 4)
    load_model = local.load_model

    def lacking(*_):
        raise NotImplementedError("The operator is not implemented for the MPS device.")

    def load_as_if_on(model, dtype, device):
        network = load_model(model, dtype, "cpu")
        if device == "mps":
            network.register_forward_pre_hook(lacking)
        return network

    monkeypatch.setattr(hardware, "best_device", lambda: "mps")
    monkeypatch.setattr(local, "load_model", load_as_if_on)
    assert load_generator(model, "float32").generate(MESSAGES, 4) == expected
