"""Files to one frozen Book, which owns slugs, links and source spans."""
