"""Computer players, the solver and the coach."""
