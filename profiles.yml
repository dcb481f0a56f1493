# A bare `dbt build` finds this as profiles.yml in the project's root. It holds no secrets.
mmarp:
  target: local
  outputs:
    local:
      type: duckdb
      # dbt's own file. Analysts open the copy one folder up, which must have the same name.
      path: "{{ env_var('MMARP_HOME', '') or 'warehouse' }}/build/mmarp.duckdb"
      threads: 1
      config_options:
        TimeZone: UTC
        autoinstall_known_extensions: false
        # DuckDB 1.5 clients can then open the published file.
        storage_compatibility_version: v1.5.0
      plugins:
        - module: mmarp.warehouse.plugin
