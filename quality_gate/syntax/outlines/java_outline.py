"""The outline of a Java file, from one walk over its syntax tree. A reference is a dotted name, as written."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tree_sitter import Node

from quality_gate.syntax.outlines.java_syntax import (
    chain,
    child,
    modifiers,
    parameter_types,
    supertypes,
    text,
    type_name,
)
from quality_gate.syntax.outlines.records import (
    NO_CLASS,
    Class,
    Method,
    Outline,
    new_class,
    new_outline,
    without_repeats,
)
from quality_gate.syntax.parsing import parse_file


class Enclosure(NamedTuple):
    """The class and the method that a node lies in."""

    position: int = NO_CLASS
    method: Method | None = None
    anonymous: bool = False
    """Inside an anonymous class, whose code belongs to the class around it but whose members do not."""


# A number in place of a node closes a scope: it is how many variables were in sight before.
type JavaVisits = list[tuple[Node | int, Enclosure]]


def java_outline(data: bytes) -> Outline | None:
    parsed = parse_file("any.java", data)
    if parsed is None or parsed.fault or (parsed.root.has_error and not parsed.classes):
        return None
    return _JavaWalk().outline_of(parsed.root)


def _within(place: Enclosure, nodes: Iterable[Node | None]) -> JavaVisits:
    return [(node, place) for node in nodes if node]


def _apart_from_name(node: Node, place: Enclosure) -> JavaVisits:
    name = child(node, "name")
    return [(part, place) for part in node.named_children if part != name]


def _kind(node: Node, words: set[str]) -> str:
    if node.type in ("constructor_declaration", "compact_constructor_declaration"):
        return "constructor"
    return next((word for word in ("static", "private") if word in words), "instance")


class _JavaWalk:
    """Each handler records one node and returns those to visit next, so that deep code needs no deep stack."""

    def __init__(self) -> None:
        self.outline = new_outline("java")
        self.in_sight: dict[str, None] = {}
        """Local variables and, in angle brackets, type parameters, in order of declaration."""
        self.own_calls: set[tuple[int, str]] = set()

    def outline_of(self, root: Node) -> Outline:
        pending: JavaVisits = [(root, Enclosure())]
        while pending:
            node, place = pending.pop()
            if isinstance(node, int):
                while len(self.in_sight) > node:
                    self.in_sight.popitem()
            else:
                handler = _HANDLERS.get(node.type)
                pending += reversed(handler(self, node, place) if handler else _within(place, node.named_children))
        for position, record in enumerate(self.outline["classes"]):
            self._drop_own_members(position, record)
        return without_repeats(self.outline)

    def _drop_own_members(self, position: int, record: Class) -> None:
        fields = {*record["fields"], *record["static_fields"]}
        record["calls"] = [call for call in record["calls"] if (position, call) not in self.own_calls]
        record["uses"] = [use for use in record["uses"] if use.partition(".")[0] not in fields]

    def _use(self, reference: str, place: Enclosure) -> None:
        user = self.outline if place.position == NO_CLASS else self.outline["classes"][place.position]
        user["uses"].append(reference)

    def _member_of(self, place: Enclosure) -> Class | None:
        return None if place.anonymous or place.position == NO_CLASS else self.outline["classes"][place.position]

    def package(self, node: Node, place: Enclosure) -> JavaVisits:
        self.outline["package"] = ".".join(chain(_declared_name(node))[1])
        return []

    def import_declaration(self, node: Node, place: Enclosure) -> JavaVisits:
        parts = chain(_declared_name(node))[1]
        name = ".".join(parts)
        self.outline["imports"].append(name)
        if any(part.type == "asterisk" for part in node.named_children):
            self.outline["wildcards"].append(name)
        else:
            self.outline["names"][parts[-1]] = name
        return []

    def class_declaration(self, node: Node, place: Enclosure) -> JavaVisits:
        record = new_class(text(child(node, "name")), place.position)
        record["abstract"] = node.type in _INTERFACES or "abstract" in modifiers(node)
        record["extends"] = supertypes(node, "superclass", "extends_interfaces")
        record["implements"] = supertypes(node, "super_interfaces")
        inside = Enclosure(len(self.outline["classes"]))
        self.outline["classes"].append(record)
        steps = _apart_from_name(node, inside)
        if components := child(node, "parameters"):
            steps.remove((components, inside))
            for component in components.named_children:
                steps += self._fields([_declarator(component)], record["fields"], component, inside)
        return [*steps, (len(self.in_sight), place)]

    def creation(self, node: Node, place: Enclosure) -> JavaVisits:
        """`new Type()` or an enum constant. Either may end in the body of an anonymous class."""
        parts = _apart_from_name(node, place)
        if node.type == "enum_constant" and (record := self._member_of(place)):
            record["static_fields"].append(text(child(node, "name")))
        elif node.type != "enum_constant":
            self._call(f"new {type_name(child(node, 'type'))}", node, place)
        if parts and isinstance(body := parts[-1][0], Node) and body.type == "class_body":
            parts[-1:] = [(body, place._replace(anonymous=True)), (len(self.in_sight), place)]
        return parts

    def field(self, node: Node, place: Enclosure) -> JavaVisits:
        record = self._member_of(place)
        if not record:
            return _within(place, node.named_children)
        is_static = node.type == "constant_declaration" or "static" in modifiers(node)
        names = record["static_fields" if is_static else "fields"]
        return self._fields(node.children_by_field_name("declarator"), names, node, place)

    def _fields(self, declarators: list[Node], names: list[str], node: Node, place: Enclosure) -> JavaVisits:
        names += filter(None, (text(child(declarator, "name")) for declarator in declarators))
        others = [part for part in node.named_children if part.type not in ("variable_declarator", "identifier")]
        return _within(place, [*others, *(child(declarator, "value") for declarator in declarators)])

    def method(self, node: Node, place: Enclosure) -> JavaVisits:
        if record := self._member_of(place):
            name, types, words = text(child(node, "name")), parameter_types(node), modifiers(node)
            method = Method(kind=_kind(node, words), marked_override="@Override" in words, touches=[])
            record["methods"][f"{name}({','.join(types)})"] = method
            called_as = f"new {name}" if method["kind"] == "constructor" else name
            self.own_calls.add((place.position, f"{called_as}/{len(types)}"))
            place = place._replace(method=method)
        return [*_apart_from_name(node, place), (len(self.in_sight), place)]

    def scope(self, node: Node, place: Enclosure) -> JavaVisits:
        return [*_within(place, node.named_children), (len(self.in_sight), place)]

    def variable(self, node: Node, place: Enclosure) -> JavaVisits:
        before = len(self.in_sight)
        self.in_sight[text(child(node, "name"))] = None
        steps = _apart_from_name(node, place)
        return [*steps, (before, place)] if node.type == "enhanced_for_statement" else steps

    def lambda_expression(self, node: Node, place: Enclosure) -> JavaVisits:
        steps, parameters = self.scope(node, place), node.named_children[0]
        if parameters.type != "formal_parameters":
            self.in_sight.update(dict.fromkeys(map(text, parameters.named_children or [parameters])))
        return steps

    def type_parameters(self, node: Node, place: Enclosure) -> JavaVisits:
        for parameter in node.named_children:
            names = (part for part in parameter.named_children if part.type == "type_identifier")
            self.in_sight[f"<{text(next(names, None))}>"] = None
        return _within(place, node.named_children)

    def type_use(self, node: Node, place: Enclosure) -> JavaVisits:
        if f"<{(name := type_name(node))}>" not in self.in_sight:
            self._use(name, place)
        return []

    def name(self, node: Node, place: Enclosure) -> JavaVisits:
        root, parts = chain(node)
        on_this = root is not None and root.type == "this"
        if root and not on_this:
            return [(root, place)]
        if on_this or parts[0] not in self.in_sight:
            if place.method:
                place.method["touches"].append(parts[0])
            if not on_this:
                self._use(".".join(parts), place)
        return []

    def invocation(self, node: Node, place: Enclosure) -> JavaVisits:
        receiver, name = child(node, "object"), text(child(node, "name"))
        self._call(name if receiver is None or receiver.type == "this" else f".{name}", node, place)
        if receiver is None:
            self._use(name, place)  # it may come from a static import
        return _apart_from_name(node, place)

    def _call(self, name: str, node: Node, place: Enclosure) -> None:
        arguments = child(node, "arguments")
        if arguments and place.position != NO_CLASS:
            count = sum(not argument.is_extra for argument in arguments.named_children)
            self.outline["classes"][place.position]["calls"].append(f"{name}/{count}")

    def method_reference(self, node: Node, place: Enclosure) -> JavaVisits:
        return _within(place, node.named_children[:1])


def _declared_name(node: Node) -> Node:
    return next((part for part in node.named_children if part.type in ("identifier", "scoped_identifier")), node)


def _declarator(parameter: Node) -> Node:
    return next((part for part in parameter.named_children if part.type == "variable_declarator"), parameter)


_INTERFACES = ("interface_declaration", "annotation_type_declaration")
_HANDLERS: dict[str, Callable[[_JavaWalk, Node, Enclosure], JavaVisits]] = {
    node_type: handler
    for handler, node_types in (
        (_JavaWalk.package, "package_declaration"),
        (_JavaWalk.import_declaration, "import_declaration"),
        (_JavaWalk.class_declaration, f"class_declaration enum_declaration record_declaration {' '.join(_INTERFACES)}"),
        (_JavaWalk.creation, "object_creation_expression enum_constant"),
        (_JavaWalk.field, "field_declaration constant_declaration"),
        (_JavaWalk.method, "method_declaration annotation_type_element_declaration"),
        (_JavaWalk.method, "constructor_declaration compact_constructor_declaration"),
        (_JavaWalk.scope, "block switch_block for_statement catch_clause try_with_resources_statement"),
        (_JavaWalk.variable, "variable_declarator formal_parameter catch_formal_parameter resource"),
        (_JavaWalk.variable, "enhanced_for_statement instanceof_expression"),
        (_JavaWalk.lambda_expression, "lambda_expression"),
        (_JavaWalk.type_parameters, "type_parameters"),
        (_JavaWalk.type_use, "type_identifier scoped_type_identifier"),
        (_JavaWalk.name, "identifier field_access scoped_identifier"),
        (_JavaWalk.invocation, "method_invocation"),
        (_JavaWalk.method_reference, "method_reference"),
    )
    for node_type in node_types.split()
}
