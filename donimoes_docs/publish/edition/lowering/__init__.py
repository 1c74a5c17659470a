"""How an Edition is made from a Report. No output imports this."""
