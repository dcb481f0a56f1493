models:
  - name: int_exchange_sessions
    description: One row per calendar and session, with its opening and closing instants.
