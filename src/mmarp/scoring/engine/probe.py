"""A few invented prompts, from which int8 learns a model's channels and on which it is checked."""

from mmarp.scoring.engine.families import rotary_switch
from mmarp.scoring.planning.prefixes import common_length
from mmarp.scoring.planning.tokens import Continuation, PromptTokenizer

_CASES = (
    (
        "Orvane Mills (ORVM) raises its outlook as Q3 sales beat estimates by 4%",
        "It last closed at $47.18. You are a buyer. What is the stock worth after this news?",
        ("Compared with $44.35, it is worth", "Compared with $50.02, it is worth"),
    ),
    (
        "Oil and the euro slip; central bank warns of weak demand, may cut rates\n"
        "- ugh, sold all my $TLVX at 912 before the lawsuit... who's still holding?",
        "Will the price rise or fall?",
        ("Traders will pay", "It will be"),
    ),
)
# Without the chat format, and so without its exact opening.
_BARE = "Kessaly wins FDA approval for heart drug\nShares of Kessaly Corp. are"
_RIVALS = (" more", " less", " higher", " lower", " up", " down", " good", " low")


def probe(tokenizer: PromptTokenizer) -> list[Continuation]:
    """Each pair of neighbours is two rival words after the same text."""
    prompts = tokenizer.encode(
        [
            tokenizer.render(f"News:\n- {news}\n\n{question}", reply)
            for news, question, replies in _CASES
            for reply in replies
        ]
    )
    [bare], words = tokenizer.encode([_BARE]), [ids[-1] for ids in tokenizer.encode(_RIVALS)]
    longest = int(min(tokenizer.max_tokens - 1, rotary_switch(tokenizer.config)))
    # Asking after every token gives hundreds of log-odds from one short pass.
    starts = {
        tuple(ids[:end])
        for ids in (*prompts, bare)
        for end in range(max(common_length(ids, tokenizer.opening), 1) + 1, len(ids[:longest]) + 1)
    }
    return [Continuation([*start, word], 1) for start in sorted(starts) for word in words]
