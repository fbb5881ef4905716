"""Items: the catalog, carrying and wearing them, buying them and using them up."""
