"""Problems and solutions. `scanning` finds boards and answers, and `pairing` joins them."""
