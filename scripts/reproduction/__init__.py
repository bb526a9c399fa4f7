"""The experiments behind the tables in docs/. `scripts/reproduce.py` runs and draws them."""
