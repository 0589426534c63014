"""Reads what programs can depend on, from the headers at the working directory and from a build.

A fact has a name, and a value that may be empty.
"""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from binutils import defined_symbols, soname

Facts = dict[str, str]
Node = dict[str, Any]

LIBRARIES = ["libtenure", "libtenure-malloc", "libtenure-js"]
CLANG = ["clang", "-std=gnu11", "-Iinclude", "-xc"]

# Such macros have no value, or one that is meant to change.
NO_CONSTANT = re.compile(r"TN_API|TN_VERSION(_MINOR|_PATCH)?")


def _output(*command: str | Path, text: str = "") -> str:
    return subprocess.check_output(command, input=text, text=True)


def _includes() -> str:
    headers = sorted(Path("include/tenure").glob("*.h"))
    return "".join(f"#include <tenure/{header.name}>\n" for header in headers)


def _type_of(node: Node) -> str:
    """In one spelling, whichever version of clang gave it."""
    text = re.sub(r" ?__attribute__\(\(.*?\)\)", "", node["type"]["qualType"])
    text = re.sub(r"\b(struct|enum) (?=tn_)", "", text)
    return text.replace("_Bool", "bool").replace("struct __va_list_tag *", "va_list")


def _children(node: Node, kind: str) -> Iterator[Node]:
    return (child for child in node.get("inner", []) if child["kind"] == kind)


def _evaluate(expressions: dict[str, str]) -> dict[str, int]:
    prints = "".join(f'printf("%llu\\n", (unsigned long long)({text}));\n'
                     for text in expressions.values())
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "evaluate")
        source = f"{_includes()}#include <stdio.h>\nint main(void) {{\n{prints}}}\n"
        _output(*CLANG, "-o", program, "-", text=source)
        return dict(zip(expressions, map(int, _output(program).split()), strict=True))


def _declarations(nodes: list[Node]) -> Facts:
    facts = {}
    for node in nodes:
        name, kind = node["name"], node["kind"]
        is_private = name.startswith("tn_impl_") and node.get("storageClass") == "static"
        if kind in ("FunctionDecl", "VarDecl", "TypedefDecl") and not is_private:
            facts[name] = ("thread-local " if "tls" in node else "") + _type_of(node)
    return facts


def _layouts(nodes: list[Node]) -> Facts:
    expressions, types = {}, {}
    for node in nodes:
        if node["kind"] == "RecordDecl" and node.get("completeDefinition"):
            struct = node["name"]
            expressions[struct] = f"sizeof(struct {struct})"
            for field in _children(node, "FieldDecl"):
                name = f"{struct}.{field['name']}"
                expressions[name] = f"__builtin_offsetof(struct {struct}, {field['name']})"
                types[name] = _type_of(field)
    return {name: f"{number} {types.get(name, 'bytes')}"
            for name, number in _evaluate(expressions).items()}


def header_facts() -> dict[str, Facts]:
    dump = _output(*CLANG, "-fsyntax-only", "-Xclang", "-ast-dump=json", "-", text=_includes())
    unit = json.loads(dump)
    nodes = [node for node in unit["inner"] if node.get("name", "").startswith("tn_")]
    declarations = _declarations(nodes)
    constants = [constant["name"] for enum in _children(unit, "EnumDecl")
                 for constant in _children(enum, "EnumConstantDecl")
                 if constant["name"].startswith("TN_")]

    macros = _output(*CLANG, "-E", "-dM", "-", text=_includes())
    for name, parameters in re.findall(r"^#define (TN_(?!IMPL_)\w+)(\(.*?\))?", macros, re.M):
        if parameters or NO_CONSTANT.fullmatch(name):
            declarations[name] = "macro" + re.sub(r"\w+", "_", parameters)
        else:
            constants.append(name)
    values = _evaluate({name: name for name in sorted(constants)})
    return {"declarations": dict(sorted(declarations.items())),
            "layouts": _layouts(nodes),
            "constants": {name: str(value) for name, value in values.items()}}


def library_facts(library: Path) -> Facts:
    return {"SONAME": soname(library)} | dict.fromkeys(sorted(defined_symbols(library)), "")


def command_facts(program: Path) -> Facts:
    """Each flag with its argument and its variable, but not with its default or description."""
    entry = r"^  (-[^\s,]+(?:, -[^\s,]+)*)( [A-Z]+| \{.*?\})?(?:  \((TENURE_\w+))?"
    facts = {}
    for flags, argument, variable in re.findall(entry, _output(program, "--help"), re.M):
        for flag in re.sub(r"=[A-Z]+", "=VALUE", flags).split(", "):
            if "{" in argument:
                for choice in re.split(r", | or ", argument.strip(" {}")):
                    facts[f"{program.name} {flag} {choice}"] = variable
            else:
                facts[f"{program.name} {flag}{' VALUE' if argument else ''}"] = variable
    return facts


def read_interface(build: Path) -> dict[str, Facts]:
    """By subject."""
    libraries = {name: library_facts(build / "lib" / f"{name}.so") for name in LIBRARIES}
    flags = command_facts(build / "bin" / "tenure") | command_facts(build / "bin" / "tnjs")
    return libraries | header_facts() | {"flags": flags}
