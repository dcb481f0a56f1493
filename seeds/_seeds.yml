seeds:
  - name: experiments
    config:
      column_types: {model: varchar, grid_width: double, description: varchar}
  - name: personas
    config:
      column_types: {weight: double, description: varchar}
  - name: direct_models
    config:
      column_types: {model: varchar, chat_url: varchar}
  - name: paper_published_results
    config:
      column_types: {published_mse: double, published_ic: double}
