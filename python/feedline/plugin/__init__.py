"""DALI's iterators and data sets: `pytorch`, `jax` and `tf`. Each imports its framework."""
