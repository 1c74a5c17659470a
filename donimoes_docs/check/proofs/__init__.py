"""`check --solve`: what search proves of each problem."""
