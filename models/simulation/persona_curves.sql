-- One row per asset-day, persona and role, with the line that shows how that kind of investor trades.
{{ persona_curves(ref('story_probabilities')) }}
