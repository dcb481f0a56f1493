"""Parts of the scorer's benchmarks. The tests share `reference` and `gguf_file`."""
