-- One row per scored asset-day and price that agents are asked about, written as prompts show it.
{{ price_grid(scored_days()) }}
