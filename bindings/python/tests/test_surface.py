"""What a release has exported stays, so lines are only ever added to surface.txt."""

import dataclasses
import inspect
import os
from pathlib import Path

import fracas


def signature(function):
    """Without annotations, whose spelling is not part of the promise."""
    found = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in found.parameters.values()]
    return str(found.replace(parameters=bare, return_annotation=found.empty))


def members(owner):
    """Those that the package defines, rather than inherits from Python."""
    for base in owner.__mro__:
        if base.__module__.startswith("fracas"):
            yield from (name for name in vars(base) if not name.startswith("_"))
            yield from (name for name in inspect.get_annotations(base) if name[0] != "_")


def surface():
    """Each line, with the thing that must have a docstring."""
    for name in fracas.__all__:
        thing = getattr(fracas, name)
        is_made_by_users = name in ("Program", "Zone") or dataclasses.is_dataclass(thing)
        is_called = inspect.isfunction(thing) or (is_made_by_users and name != "Tally")
        yield name + (signature(thing) if is_called else ""), thing
        for member in sorted(set(members(thing))) if inspect.isclass(thing) else []:
            value = getattr(thing, member, None)
            called = signature(value) if inspect.isroutine(value) and callable(value) else ""
            yield f"{name}.{member}{called}", value if called or type(value) is property else thing


def test_the_surface_is_as_published_and_documented():
    lines, path = dict(surface()), Path(__file__).with_name("surface.txt")
    if "UPDATE" in os.environ:
        path.write_text("".join(f"{line}\n" for line in lines))
    assert list(lines) == path.read_text().splitlines()
    assert [line for line, thing in lines.items() if not thing.__doc__] == []
