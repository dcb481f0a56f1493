"""Stand-ins that follow the protocols of vLLM and SGLang, with a real model behind them."""

import torch
from tiny_models import tiny_tokenizer
from transformers import AutoModelForCausalLM


class StandIn:
    def __init__(self, model, name):
        self.network = AutoModelForCausalLM.from_pretrained(model)
        self.tokenizer, self.name, self.root = tiny_tokenizer(), name, name
        self.context, self.forced_score, self.rounds_logits = 8192, None, False

    def __call__(self, request):
        body = request.body
        if request.path == "/v1/models":
            return 200, {"data": [{"id": self.name, "root": self.root}]}
        if request.path == "/tokenize":
            return 200, {"tokens": self.tokenizer.encode(body["prompt"], add_special_tokens=False)}
        if request.path == "/v1/completions" and "logprobs" not in body:
            return 200, {"choices": [{"text": self.written(body["prompt"], body["max_tokens"])}]}
        return self.scored(request.path, body)

    @torch.no_grad()
    def scores_after(self, prompt):
        logits = self.network(torch.tensor([prompt[-self.context :]])).logits[0, -1]
        return ((logits + 20).bfloat16().float() if self.rounds_logits else logits).log_softmax(-1)

    def usage(self, prompts):
        return {"prompt_tokens": sum(min(len(prompt), self.context) for prompt in prompts)}

    def written(self, prompt, length):
        tokens = []
        while len(tokens) < length and (token := int(self.scores_after(prompt + tokens).argmax())):
            tokens.append(token)
        return self.tokenizer.decode(tokens, skip_special_tokens=True)


class Vllm(StandIn):
    takes_ids = True

    def __call__(self, request):
        if request.body and request.body.get("model", self.name) != self.name:
            return 404, {"error": {"message": "The model does not exist."}}
        return super().__call__(request)

    def scored(self, path, body):
        if path != "/v1/completions" or body["logprobs"] > 20 or len(body["prompt"]) > 1024:
            return 400, {"error": {"message": "bad request"}}
        choices = []
        for index, prompt in enumerate(body["prompt"]):
            scores = self.scores_after(prompt)
            likeliest = scores.topk(body["logprobs"]).indices.tolist()
            ids = [likeliest[0], *((self.takes_ids and body["logprob_token_ids"]) or likeliest)]
            listed = {f"token_id:{each}": self.forced_score or scores[each].item() for each in ids}
            choices.append({"index": index, "logprobs": {"top_logprobs": [listed]}})
        return 200, {"choices": choices[::-1], "usage": self.usage(body["prompt"])}


class Sglang(StandIn):
    """It answers to any model's name."""

    def scored(self, path, body):
        if path != "/v1/score" or body["apply_softmax"] or not all(body["items"]):
            return 400, {"message": "bad request"}
        prompts = [body["query"] + item for item in body["items"]]
        rows = torch.stack([self.scores_after(each)[body["label_token_ids"]] for each in prompts])
        rows = torch.full_like(rows, self.forced_score) if self.forced_score else rows
        return 200, {"scores": rows.double().exp().tolist(), "usage": self.usage(prompts)}


STAND_INS = {"vllm": Vllm, "sglang": Sglang}
