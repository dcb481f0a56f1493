"""Tiny random-weight models with their own tokenizer, built without a download."""

import copy

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

CONTROL_TOKENS = ["<|end|>", "<|start|>"]
CHAT_TEMPLATE = (
    "{% for message in messages %}"
    "<|start|>{{ message.role }}\n{{ message.content }}<|end|>\n"
    "{% endfor %}"
)
# As SmolLM3's and Gemma 4's do.
THINKS_UNLESS_TOLD = (
    "Mode: {{ 'think' if enable_thinking | default(true) else 'direct' }}\n" + CHAT_TEMPLATE
)
EMPTY_THOUGHT = CHAT_TEMPLATE + (
    "{% if add_generation_prompt %}<|start|>assistant\n"
    "{{ '' if enable_thinking else '<thought></thought>' }}{% endif %}"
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
_MIXED_LAYERS = {
    **_WINDOW,
    "layer_types": ["sliding_attention", "full_attention", "sliding_attention"],
}
_GEMMA3 = {
    **_MIXED_LAYERS,
    "head_dim": 16,
    "query_pre_attn_scalar": 5,
    "rope_parameters": {
        "sliding_attention": {"rope_type": "default", "rope_theta": 100.0},
        "full_attention": {"rope_type": "linear", "rope_theta": 5000.0, "factor": 8.0},
    },
}
# The switch falls between the longest test prompts' context and their end.
_SWITCH = {"original_max_position_embeddings": 145}
_LONGROPE = {
    **_SWITCH,
    "rope_type": "longrope",
    "partial_rotary_factor": 0.75,
    "short_factor": [1.0] * 3,
    "long_factor": [4.0] * 3,
}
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
    "gemma3": ("gemma3_text", _GEMMA3),
    "smollm3": ("smollm3", {"no_rope_layers": [1, 0, 1]}),
    "phi4": ("phi3", {**_WINDOW, "rope_parameters": _LONGROPE, **_SWITCH}),
    "granite": (
        "granite",
        {
            "embedding_multiplier": 3.0,
            "residual_multiplier": 0.4,
            "attention_multiplier": 0.2,
            "logits_scaling": 2.0,
        },
    ),
    "olmo3": ("olmo3", _MIXED_LAYERS),
    "dynamic_rope": ("llama", {"rope_parameters": {"rope_type": "dynamic", "factor": 4.0}}),
}
GENERAL_FAMILIES = {
    "gpt2": ("gpt2", {}),
    "alibi": ("bloom", {}),
    "recurrent": ("mamba", {"state_size": 4}),
    "sliding": ("starcoder2", _WINDOW),
    "longrope": ("phi3", {"rope_parameters": _LONGROPE, **_SWITCH, "hidden_act": "relu"}),
    "qwen3_5": (
        "qwen3_5_text",
        {
            "layer_types": ["linear_attention", "full_attention", "linear_attention"],
            "head_dim": 32,
            "linear_key_head_dim": 8,
            "linear_value_head_dim": 8,
            "linear_num_key_heads": 2,
            "linear_num_value_heads": 4,
        },
    ),
    "lfm2": ("lfm2", {"layer_types": ["conv", "full_attention", "conv"]}),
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
    values = copy.deepcopy(_SIZES | ids | particular | settings)
    return randomised(AutoConfig.for_model(model_type, **values), seed)


def randomised(config, seed=0):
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
