"""Tiny random-weight models with their own tokenizer, built without a download."""

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

CONTROL_TOKENS = ["<|end|>", "<|start|>"]
CHAT_TEMPLATE = (
    "{% for message in messages %}"
    "<|start|>{{ message.role }}\n{{ message.content }}<|end|>\n"
    "{% endfor %}"
)
CORPUS = (
    "Here is the latest news about the company. Shares rose after profits beat forecasts, and "
    "fell when sales missed them. The bank raised rates; oil supply was cut, and demand is weak. "
    "It last closed at $80.00. You are a buyer. You are a seller. What is the stock worth after "
    "this news?\n\nCompared with that price, the currency or commodity is now worth more or less."
)

_SIZES = {
    "hidden_size": 32,
    "intermediate_size": 48,
    "num_hidden_layers": 3,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 8192,
}
_LLAMA3_ROPE = {
    "rope_type": "llama3",
    "rope_theta": 500.0,
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 32,
}
_WINDOW = {"sliding_window": 24}
# Windows, caps and rotary scaling are small enough to act on a prompt of 60 tokens.
FAST_FAMILIES = {
    "llama": ("llama", {"tie_word_embeddings": True}),
    "llama3": ("llama", {"rope_parameters": _LLAMA3_ROPE}),
    "llama_biased": ("llama", {"attention_bias": True, "mlp_bias": True}),
    "mistral": ("mistral", {**_WINDOW, "head_dim": 16}),
    "qwen2": ("qwen2", {**_WINDOW, "use_sliding_window": True, "max_window_layers": 1}),
    "qwen3": ("qwen3", {"head_dim": 16}),
    "gemma2": (
        "gemma2",
        {
            **_WINDOW,
            "head_dim": 16,
            "query_pre_attn_scalar": 5,
            "attn_logit_softcapping": 2.0,
            "final_logit_softcapping": 3.0,
        },
    ),
}
GENERAL_FAMILIES = {
    "gpt2": ("gpt2", {}),
    "alibi": ("bloom", {}),
    "recurrent": ("mamba", {"state_size": 4}),
    "sliding": ("starcoder2", _WINDOW),
    "dynamic_rope": ("llama", {"rope_parameters": {"rope_type": "dynamic", "factor": 4.0}}),
}


def tiny_tokenizer(style="bytes", chat_template=CHAT_TEMPLATE):
    """A byte-level BPE like SmolLM2's, or with "pieces" one whose merges cross spaces."""
    backend = Tokenizer(models.BPE())
    if style == "bytes":
        backend.pre_tokenizer = pre_tokenizers.Sequence(
            [pre_tokenizers.Digits(True), pre_tokenizers.ByteLevel(add_prefix_space=False)]
        )
        backend.decoder, alphabet = decoders.ByteLevel(), pre_tokenizers.ByteLevel.alphabet()
    else:
        backend.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="first", split=False)
        backend.decoder, alphabet = decoders.Metaspace(), list(map(chr, range(10, 256)))
    trainer = trainers.BpeTrainer(
        vocab_size=512,
        special_tokens=CONTROL_TOKENS,
        initial_alphabet=alphabet,
        max_token_length=12,
        show_progress=False,
    )
    backend.train_from_iterator([CORPUS], trainer)
    end, start = CONTROL_TOKENS
    return PreTrainedTokenizerFast(
        tokenizer_object=backend, eos_token=end, bos_token=start, chat_template=chat_template
    )


def tiny_network(family="llama", seed=0, **settings):
    """Every gain and bias is random, and weights are large, so that a mistake moves the scores."""
    model_type, particular = (FAST_FAMILIES | GENERAL_FAMILIES)[family]
    ids = {"vocab_size": 512, "eos_token_id": 0, "bos_token_id": 1, "pad_token_id": None}
    config = AutoConfig.for_model(model_type, **_SIZES | ids | particular | settings)
    with torch.random.fork_rng(devices=[]), torch.no_grad():
        torch.manual_seed(seed)
        network = AutoModelForCausalLM.from_config(config)
        for weight in network.parameters():
            if weight.ndim == 1:
                weight += 0.3 * torch.randn_like(weight)
            else:
                weight.normal_(std=0.25)
    return network.eval()


def save_tiny_model(folder, family="llama", seed=0, tokenizer=None, **settings):
    """Writes a model folder and returns its name, as the `model` setting takes it."""
    tokenizer = tokenizer or tiny_tokenizer()
    tokenizer.save_pretrained(folder)
    tiny_network(family, seed, **{"vocab_size": len(tokenizer)} | settings).save_pretrained(folder)
    return str(folder)
