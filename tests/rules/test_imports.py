from graphlib import TopologicalSorter

import grimp


def test_no_modules_of_the_rules_import_each_other_in_a_circle():
    """Imports in functions and for types count too. A `CycleError` names the circle.

    import-linter's `acyclic_siblings` would also forbid the chapters of a game to use each other.
    """
    graph = grimp.build_graph("tirada_rules", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("tirada_rules.dice") < order.index("tirada_rules")
