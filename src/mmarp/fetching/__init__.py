"""Fills and extends a dataset folder from public sources. See docs/fetching.md."""

from mmarp.fetching.dataset import fetch_latest, fetch_sn2

__all__ = ["fetch_latest", "fetch_sn2"]
