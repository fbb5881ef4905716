"""Random valid GraphQL documents, with their variables, for any schema."""

from graphql import (
    get_named_type,
    get_nullable_type,
    is_composite_type,
    is_enum_type,
    is_input_object_type,
    is_interface_type,
    is_list_type,
    is_non_null_type,
    print_ast,
    value_to_literal,
)

DEEPEST = 5
LONG = 12
"""After this many fields a document stops branching, since time goes with its length."""
SCALARS = {
    "Int": [1, 2, 3, -1],
    "Float": [0.5],
    "Boolean": [True, False],
    "String": ["a", 'ñ"', ""],
    "ID": ["0"],
    "DateTime": ["2020-01-01T00:00:00Z"],
}
# Validation refuses three of these, one inside another.
INTROSPECTION_LISTS = {"fields", "inputFields", "interfaces", "possibleTypes"}


class RandomDocument:
    """An operation that starts from some of `roots`.

    `values` has the texts to choose from for arguments and input fields, by name. `fixed` has the arguments
    of the fields that must get just those.
    """

    def __init__(self, schema, random, values, operation, roots, fixed=None):
        self._fixed = fixed or {}
        self._schema, self._random, self._values = schema, random, values
        self._root, self._roots = getattr(schema, f"{operation}_type"), roots
        self._declared, self._fragments, self._arguments = [], [], {}
        self.variables, self._length = {}, 0
        if operation == "subscription":  # It has one field, which no directive may take away.
            body = f"{{ {self._field(self._root, random.choice(roots), 0, 0, directives=False)} }}"
        else:
            body = self._selection(self._root, 0, 0)
        declared = f"({', '.join(self._declared)})" if self._declared else ""
        fragments = (text for _, _, text in self._fragments)
        self.query = "\n".join([f"{operation}{declared} {body}", *fragments])

    def _chance(self, probability):
        return self._random.random() < probability

    def _selection(self, owner, depth, lists, nesting=0):
        entries = []
        for _ in range(self._random.randint(1, 3) if self._length < LONG else 1):
            if nesting < 2 and self._chance(0.5 if is_interface_type(owner) else 0.15):
                entries.append(self._fragment(owner, depth, lists, nesting + 1))
                continue
            name = self._random.choice(self._names(owner, depth, lists))
            entries += [self._field(owner, name, depth, lists) for _ in range(1 + self._chance(0.15))]
        return "{ " + self._random.choice([" ", "\n  "]).join(entries) + " }"

    def _names(self, owner, depth, lists):
        if owner is self._root:
            meta = ["__schema", "__type"] if owner is self._schema.query_type and self._chance(0.3) else []
            return [*self._roots, *meta, "__typename"]
        # Every type of the schema at once is slow, and the standard introspection query is tested apart.
        barred = {"types"} | (INTROSPECTION_LISTS if lists == 2 else set()) if owner.name[0] == "_" else ()
        return ["__typename"] + [
            name
            for name, field in owner.fields.items()
            if name not in barred and (depth < DEEPEST or not is_composite_type(get_named_type(field.type)))
        ]

    def _field(self, owner, name, depth, lists, directives=True):
        field = self._schema.get_field(owner, name)
        self._length += 1
        key = f"{name}_{self._random.randrange(2)}" if self._chance(0.25) else name
        if self._is_another_type_in_a_sibling(owner, name):
            key += f"_of{owner.name}"
        if (owner, key) not in self._arguments:  # Fields merge only if their arguments are the same.
            self._arguments[owner, key] = self._arguments_of(name, field)
        text = (f"{key}: {name}" if key != name else name) + self._arguments[owner, key]
        text += self._directives() if directives else ""
        if is_composite_type(inner := get_named_type(field.type)):
            text += " " + self._selection(inner, depth + 1, lists + (name in INTROSPECTION_LISTS))
        return text

    def _is_another_type_in_a_sibling(self, owner, name):
        """Fragments on two types of one interface may share a key only for values of one type."""
        siblings = (each for shared in owner.interfaces for each in self._schema.get_possible_types(shared))
        return len({str(each.fields[name].type) for each in siblings if name in each.fields}) > 1

    def _fragment(self, owner, depth, lists, nesting):
        possible = self._schema.get_possible_types(owner) if is_interface_type(owner) else []
        on = self._random.choice([owner, *owner.interfaces, *possible])
        if self._chance(0.5):
            condition = "" if on is owner and self._chance(0.5) else f" on {on.name}"
            return f"...{condition}{self._directives()} {self._selection(on, depth, lists, nesting)}"
        place = on, depth, lists
        made = [name for name, where, _ in self._fragments if where == place]
        if not made or self._chance(0.5):
            body = self._selection(on, depth, lists, nesting)
            made = [f"F{len(self._fragments)}"]
            self._fragments.append((made[0], place, f"fragment {made[0]} on {on.name} {body}"))
        return f"...{self._random.choice(made)}{self._directives()}"

    def _directives(self):
        boolean = self._schema.get_directive("skip").args["if"].type
        return "".join(
            f" @{name}(if: {self._written(self._chance(0.5), boolean)})"
            for name in ("skip", "include")
            if self._chance(0.12)
        )

    def _arguments_of(self, field_name, field):
        given = self._fixed.get(field_name) or self._given(field.args)
        written = [f"{name}: {self._written(value, field.args[name].type)}" for name, value in given.items()]
        return f"({', '.join(written)})" if written else ""

    def _given(self, inputs):
        return {
            name: self._value(name, each.type)
            for name, each in inputs.items()
            if is_non_null_type(each.type) or self._chance(0.6 if name in self._values else 0.05)
        }

    def _value(self, name, declared):
        if not is_non_null_type(declared) and self._chance(0.1):
            return None
        declared = get_nullable_type(declared)
        if is_list_type(declared):
            return [self._value(name, declared.of_type) for _ in range(self._random.randrange(3))]
        if is_input_object_type(declared):
            return self._given(declared.fields)
        if is_enum_type(declared):
            return self._random.choice(list(declared.values))
        if declared.name in ("String", "ID") and name in self._values:
            return self._random.choice(self._values[name])
        return self._random.choice(SCALARS[declared.name])

    def _written(self, value, declared):
        """As a literal, as a variable, or as the default of a variable that is not given."""
        literal = print_ast(value_to_literal(value, declared))
        if self._chance(0.5):
            return literal
        name = f"v{len(self._declared)}"
        if self._chance(0.25):
            self._declared.append(f"${name}: {declared} = {literal}")
        else:
            self._declared.append(f"${name}: {declared}")
            self.variables[name] = value
        return f"${name}"
