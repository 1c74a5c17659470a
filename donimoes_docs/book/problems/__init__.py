"""Problems and solutions, found and paired."""
