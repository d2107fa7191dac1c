"""Runs dump_syntax, and rebuilds what it writes as nodes of Python's `ast`."""

import ast
import json
import os
import re
import subprocess
import unicodedata
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("TVMSCRIPT_BUILD", ROOT / "build")) / "tests" / "dump_syntax"
TRAILING_COMMA, OWN_PARENTHESES, ASYNC, SECOND_COLON, EQUALS = 1, 2, 4, 8, 16


def read_kinds():
    header = re.sub(r"//.*", "", (ROOT / "grammar" / "syntax.h").read_text())
    return re.findall(r"\w+", re.search(r"enum class Kind : uint8_t \{(.*?)\}", header, re.S)[1])


def operators(spellings, names):
    return dict(zip(spellings.split(","), names.split(), strict=True))


KINDS = read_kinds()
UNARY = operators("+,-,~,not", "UAdd USub Invert Not")
INFIX = operators(
    "+,-,*,@,/,//,%,**,<<,>>,&,|,^,and,or,==,!=,<,<=,>,>=,is,is not,in,not in",
    "Add Sub Mult MatMult Div FloorDiv Mod Pow LShift RShift BitAnd BitOr BitXor And Or "
    "Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn",
)
CONSTANTS = {"true_literal": True, "false_literal": False, "none_literal": None, "ellipsis": ...}
# Nodes whose children are the fields of a node of `ast`, in order. A star takes all that are left.
PLAIN = {
    "slice": "Slice lower upper step",
    "starred": "Starred value",
    "conditional": "IfExp body test orelse",
    "lambda": "Lambda args body",
    "named": "NamedExpr target value",
    "tuple": "Tuple *elts",
    "list": "List *elts",
    "set": "Set *elts",
    "await": "Await value",
    "yield": "Yield value",
    "yield_from": "YieldFrom value",
    "with_item": "withitem context_expr optional_vars",
    "expression_statement": "Expr value",
    "return_statement": "Return value",
    "assert_statement": "Assert test msg",
    "raise_statement": "Raise exc cause",
    "delete_statement": "Delete *targets",
    "pass_statement": "Pass",
    "break_statement": "Break",
    "continue_statement": "Continue",
    "import_statement": "Import *names",
    "type_alias": "TypeAlias name type_params value",
    "if_header": "If test",
    "elif_header": "If test",
    "for_header": "For target iter",
    "while_header": "While test",
    "with_header": "With *items",
    "try_header": "Try",
    "match_header": "Match subject",
}
COMPREHENSIONS = {
    "list_comprehension": "ListComp",
    "set_comprehension": "SetComp",
    "generator": "GeneratorExp",
}


def dump(texts):
    """What dump_syntax says about each text."""
    request = b"".join(b"%d\n%s" % (len(text), text) for text in texts)
    output = subprocess.run([PROGRAM], input=request, stdout=subprocess.PIPE, check=True).stdout
    answers = output.splitlines()
    assert len(answers) == len(texts)
    return map(json.loads, answers)


class Node(NamedTuple):
    kind: str
    op: str
    flags: int
    parentheses: int
    begin: int
    end: int
    value: object
    children: list

    @staticmethod
    def read(fields):
        kind = KINDS[fields[0]]
        children = [Node.read(child) for child in fields[-1]]
        return None if kind == "absent" else Node(kind, *fields[1:-1], children)


class Built:
    """A node of `ast` by its name and fields. Fields left out must be empty in Python's."""

    def __init__(self, type_name, **fields):
        self.type_name = type_name
        self.fields = fields
        self.range = None


def decoded(digits):
    return bytes.fromhex(digits).decode("utf-8", "surrogatepass")


class Builder:
    def __init__(self, source):
        self.source = source

    def text(self, node):
        return self.source[node.begin : node.end].decode()

    def name(self, node):
        if node is None:
            return None
        if node.kind == "attribute":
            return ".".join(map(self.name, node.children))
        return unicodedata.normalize("NFKC", self.text(node))

    def all(self, nodes):
        return [self.one(node) for node in nodes]

    def one(self, node):
        if node is None:
            return None
        if node.kind in PLAIN:
            built = self.plain(node)
        elif node.kind in CONSTANTS:
            built = Built("Constant", value=CONSTANTS[node.kind])
        elif node.kind in COMPREHENSIONS:
            element, *clauses = node.children
            fields = {"elt": self.one(element), "generators": self.generators(clauses)}
            built = Built(COMPREHENSIONS[node.kind], **fields)
        else:
            built = getattr(self, "build_" + node.kind)(node, *node.children)
        if node.flags & ASYNC:
            built.type_name = "Async" + built.type_name
        # Python counts a call's parentheses into its only generator, and a block into its header.
        is_bare_generator = node.kind == "generator" and not node.flags & OWN_PARENTHESES
        is_header = KINDS.index(node.kind) >= KINDS.index("decorator")
        if isinstance(built, Built) and not is_bare_generator and not is_header:
            built.range = (node.begin, node.end)
        return built

    def plain(self, node):
        type_name, *names = PLAIN[node.kind].split()
        values = self.all(node.children)
        if names and names[0].startswith("*"):
            return Built(type_name, **{names[0][1:]: values})
        return Built(type_name, **dict(zip(names, values, strict=True)))

    def build_name(self, node):
        return Built("Name", id=self.name(node))

    def build_integer(self, node):
        value = ast.literal_eval(self.text(node)) if node.value is None else node.value
        assert node.value is not None or value >= 2**64
        return Built("Constant", value=value)

    def build_floating(self, node):
        return Built("Constant", value=float(node.value))

    def build_imaginary(self, node):
        return Built("Constant", value=ast.literal_eval(self.text(node)))

    def build_string(self, node):
        if node.value is not None:
            return Built("Constant", value=decoded(node.value))
        value = ast.literal_eval(self.text(node))
        assert isinstance(value, bytes) or "\\N" in self.text(node)
        return Built("Constant", value=value)

    def pieces(self, node):
        """The texts and fields of a string, in order. None stands for a text that we leave."""
        if node.kind == "string":
            yield self.build_string(node).fields["value"]
        elif node.kind == "string_text":
            yield None if node.value is None else decoded(node.value)
        elif node.kind == "interpolation":
            value, conversion, spec = node.children
            letter = ord(self.text(conversion)) if conversion else -1
            if node.flags & EQUALS:
                yield None
                letter = ord("r") if not conversion and not spec else letter
            spec = self.build_formatted_string(spec) if spec else None
            yield Built(
                "FormattedValue", value=self.one(value), conversion=letter, format_spec=spec
            )
        else:
            for child in node.children:
                yield from self.pieces(child)

    def build_formatted_string(self, node, *_):
        return Built("JoinedStr", pieces=list(self.pieces(node)))

    def build_concatenation(self, node, *parts):
        if any(part.kind == "formatted_string" for part in parts):
            return self.build_formatted_string(node)
        first, *rest = self.pieces(node)
        return Built("Constant", value=first + first[:0].join(rest))

    def build_attribute(self, _, value, name):
        return Built("Attribute", value=self.one(value), attr=self.name(name))

    def build_subscript(self, _, value, index):
        built = self.one(index)
        if index.kind == "starred":
            built = Built("Tuple", elts=[built])
        return Built("Subscript", value=self.one(value), slice=built)

    def split_arguments(self, nodes):
        named = [node for node in nodes if node.kind in ("keyword", "double_starred")]
        return self.all(node for node in nodes if node not in named), self.all(named)

    def build_call(self, _, callee, *arguments):
        positional, named = self.split_arguments(arguments)
        return Built("Call", func=self.one(callee), args=positional, keywords=named)

    def build_keyword(self, _, name, value):
        return Built("keyword", arg=self.name(name), value=self.one(value))

    def build_double_starred(self, _, value):
        return Built("keyword", value=self.one(value))

    def build_unary(self, node, operand):
        return Built("UnaryOp", op=Built(UNARY[node.op]), operand=self.one(operand))

    def build_binary(self, node, left, right):
        return Built("BinOp", left=self.one(left), op=Built(INFIX[node.op]), right=self.one(right))

    def build_boolean(self, node, *operands):
        return Built("BoolOp", op=Built(INFIX[node.op]), values=self.all(operands))

    def build_comparison(self, _, left, *rest):
        ops = [Built(INFIX[node.op]) for node in rest[::2]]
        return Built("Compare", left=self.one(left), ops=ops, comparators=self.all(rest[1::2]))

    def build_dictionary(self, _, *entries):
        keys = self.all(entry.children[0] if entry.kind == "pair" else None for entry in entries)
        return Built("Dict", keys=keys, values=self.all(entry.children[-1] for entry in entries))

    def build_dictionary_comprehension(self, _, pair, *clauses):
        key, value = self.all(pair.children)
        return Built("DictComp", key=key, value=value, generators=self.generators(clauses))

    def generators(self, clauses):
        built = []
        for clause in clauses:
            if clause.kind == "if_clause":
                built[-1].fields["ifs"] += self.all(clause.children)
                continue
            target, iterable = self.all(clause.children)
            fields = {"target": target, "iter": iterable, "is_async": int(clause.flags == ASYNC)}
            built.append(Built("comprehension", ifs=[], **fields))
        return built

    def build_parameters(self, _, *parameters):
        fields = {"args": [], "defaults": [], "kwonlyargs": [], "kw_defaults": []}
        for parameter in parameters:
            name, annotation, default = parameter.children
            built = name and Built("arg", arg=self.name(name), annotation=self.one(annotation))
            if parameter.op == "/":
                fields["posonlyargs"], fields["args"] = fields["args"], []
            elif parameter.op:
                fields["vararg" if parameter.op == "*" else "kwarg"] = built
            elif "vararg" in fields:
                fields["kwonlyargs"].append(built)
                fields["kw_defaults"].append(self.one(default))
            else:
                fields["args"].append(built)
                fields["defaults"] += self.all([default] if default else [])
        return Built("arguments", **fields)

    def build_type_parameters(self, _, *parameters):
        return self.all(parameters)

    def build_parameter(self, node, name, bound, default):
        type_name = {"": "TypeVar", "*": "TypeVarTuple", "**": "ParamSpec"}[node.op]
        fields = {"bound": self.one(bound), "default_value": self.one(default)}
        return Built(type_name, name=self.name(name), **fields)

    def build_alias(self, _, name, alias):
        return Built("alias", name=self.name(name), asname=self.name(alias))

    def build_assignment(self, _, *parts):
        return Built("Assign", targets=self.all(parts[:-1]), value=self.one(parts[-1]))

    def build_annotated_assignment(self, _, target, annotation, value):
        simple = int(target.kind == "name" and not target.parentheses)
        fields = {"annotation": self.one(annotation), "value": self.one(value), "simple": simple}
        return Built("AnnAssign", target=self.one(target), **fields)

    def build_augmented_assignment(self, node, target, value):
        op = Built(INFIX[node.op])
        return Built("AugAssign", target=self.one(target), op=op, value=self.one(value))

    def build_global_statement(self, _, *names):
        return Built("Global", names=list(map(self.name, names)))

    def build_nonlocal_statement(self, _, *names):
        return Built("Nonlocal", names=list(map(self.name, names)))

    def build_import_from(self, _, path, *aliases):
        dotted = re.sub(r"[\s\\]", "", self.name(path))
        module = dotted.lstrip(".")
        level = len(dotted) - len(module)
        return Built("ImportFrom", module=module or None, names=self.all(aliases), level=level)

    def build_function_definition(self, _, name, *parts):
        fields = dict(zip(("type_params", "args", "returns"), self.all(parts), strict=True))
        return Built("FunctionDef", name=self.name(name), **fields)

    def build_class_definition(self, _, name, generics, arguments):
        bases, keywords = self.split_arguments(arguments.children if arguments else [])
        fields = {"bases": bases, "keywords": keywords, "type_params": self.one(generics)}
        return Built("ClassDef", name=self.name(name), **fields)

    def build_except_header(self, _, caught, name):
        return Built("ExceptHandler", type=self.one(caught), name=self.name(name))

    def build_case_header(self, _, pattern, guard):
        return Built("match_case", pattern=self.pattern(pattern), guard=self.one(guard))

    def captured(self, node):
        return None if self.text(node) == "_" else self.name(node)

    def patterns(self, nodes):
        return [self.pattern(node) for node in nodes]

    def pattern(self, node):
        parts = node.children
        match node.kind:
            case "name":
                return Built("MatchAs", name=self.captured(node))
            case "pattern_as":
                return Built("MatchAs", pattern=self.pattern(parts[0]), name=self.name(parts[1]))
            case "pattern_or":
                return Built("MatchOr", patterns=self.patterns(parts))
            case "starred":
                return Built("MatchStar", name=self.captured(parts[0]))
            case "tuple" | "list":
                return Built("MatchSequence", patterns=self.patterns(parts))
            case "dictionary":
                pairs = [part.children for part in parts if part.kind == "pair"]
                return Built(
                    "MatchMapping",
                    keys=self.all(key for key, _ in pairs),
                    patterns=self.patterns(value for _, value in pairs),
                    rest=self.name(parts[-1].children[0]) if len(pairs) < len(parts) else None,
                )
            case "call":
                named = [part.children for part in parts if part.kind == "keyword"]
                return Built(
                    "MatchClass",
                    cls=self.one(parts[0]),
                    patterns=self.patterns(parts[1 : len(parts) - len(named)]),
                    kwd_attrs=[self.name(name) for name, _ in named],
                    kwd_patterns=self.patterns(value for _, value in named),
                )
            case kind if kind in CONSTANTS:
                return Built("MatchSingleton", value=CONSTANTS[kind])
        return Built("MatchValue", value=self.one(node))

    def block(self, statements):
        built, decorators = [], []
        owner = None  # of the clauses that follow
        for fields, inner in statements:
            node, body = Node.read(fields), self.block(inner)
            if node.kind == "decorator":
                decorators += self.all(node.children)
            elif node.kind in ("else_header", "finally_header"):
                owner.fields["orelse" if node.kind == "else_header" else "finalbody"] = body
            else:
                statement = self.one(node)
                if body:
                    statement.fields["cases" if node.kind == "match_header" else "body"] = body
                statement.fields["decorator_list"], decorators = decorators, []
                if node.kind == "except_header":
                    owner.type_name = "TryStar" if node.op else "Try"
                    owner.fields.setdefault("handlers", []).append(statement)
                    continue
                if node.kind == "elif_header":
                    owner.fields["orelse"] = [statement]
                else:
                    built.append(statement)
                owner = statement
        return built
