# Each formula on a few rows that can be checked by hand. Rows leave out the columns it ignores.
unit_tests:
  - name: quoted_and_answered_percentages_keep_their_sign
    model: baselines
    overrides:
      vars: {baselines: [quoted_move]}
    given:
      - input: ref('stg_assets')
        rows:
          - {symbol: A}
      - input: ref('stg_asset_names')
        rows: []
      - input: ref('asset_days')
        rows:
          - {experiment: e, symbol: A, trading_date: 2025-01-02}
      - input: ref('context_documents')
        format: csv
        rows: |
          experiment,symbol,trading_date,relevance,known_at,line_number,text
          e,A,2025-01-02,own,2025-01-01 15:00,1,A +1%
          e,A,2025-01-02,own,2025-01-01 16:00,2,A is down 12.5%
          e,A,2025-01-02,own,2025-01-01 17:00,3,A is up 900% since 2009
          e,A,2025-01-02,own,2025-01-01 18:00,4,$B +2% while $A has 12% short interest
          e,A,2025-01-02,own,2025-01-01 19:00,5,A says that its sales rose 20%
      - input: ref('direct_answers')
        rows:
          - {method: signed, answer: " -25% by tomorrow"}
          - {method: bare, answer: " 12.5."}
          - {method: wordy, answer: " hard to say in 2025"}
    expect:
      rows:
        - {method: zero, baseline_return: 0, status: ok}
        - {method: quoted_move, baseline_return: -0.125, status: ok}
        - {method: signed, baseline_return: -0.25, status: ok}
        - {method: bare, baseline_return: 0.125, status: ok}
        - {method: wordy, baseline_return: null, status: unparsable}
