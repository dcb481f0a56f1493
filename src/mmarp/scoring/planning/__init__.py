"""From text to token ids and their prefix tree, for every back end. No tensors here."""
