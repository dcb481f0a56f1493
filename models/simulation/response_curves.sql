-- One row per asset-day and role, with the line through its points, as a few prices must give a whole
-- curve.
{% set keys = 'experiment, symbol, trading_date' %}

select {{ keys }}, role, * exclude ({{ keys }}, role)
from ({{ curves(ref('token_probabilities'), keys ~ ', curve_form, stories') }})
