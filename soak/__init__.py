"""Differential testing: seeded programs must behave alike when built by clang and by Tailor."""
