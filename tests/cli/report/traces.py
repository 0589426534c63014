"""Events and traces in the form that Tenure writes."""

import json
import random
from collections.abc import Iterable, Iterator
from typing import Any

Event = dict[str, Any]
MIB = 1 << 20


def event(name: str, phase: str, time: float, args: object, **more: object) -> Event:
    return {"name": name, "ph": phase, "ts": time, "pid": 7, "tid": 7, "args": args, **more}


def process(name: str = "tnjs") -> Event:
    return event("process_name", "M", 0, {"name": name})


def pause(time: float, duration: float, kind: str = "young collection", **args: object) -> Event:
    args.setdefault("heap", "objects #1")
    return event(kind, "X", time, args, cat="gc", dur=duration)


def span(time: float, duration: float, name: str, detail: str) -> Event:
    return event(name, "X", time, {"detail": detail}, cat="program", dur=duration)


def memory(time: float, **parts: int) -> Event:
    return event("memory", "C", time, parts)


def resident(time: float, size: int) -> Event:
    return event("resident", "C", time, {"RSS": size})


def generations(time: float, heap: str, *sizes: int) -> Event:
    args = {f"generation {number}": size for number, size in enumerate(sizes)}
    return event(heap, "C", time, args, cat="generations")


def blocks(time: float, kinds: str, fills: str) -> Event:
    regions = [{"start": "0x7f0000000000", "kinds": kinds, "fills": fills}]
    return event("blocks", "I", time, {"cell": 65536, "regions": regions}, cat="summary")


def types(time: float, heap: str, sizes: dict[str, int]) -> Event:
    rows = [{"name": name, "count": size // 48, "bytes": size} for name, size in sizes.items()]
    return event("types", "I", time, {"heap": heap, "types": rows}, cat="summary")


def sites(time: float, *rows: tuple[int, int, list[str]]) -> Event:
    listed = [{"allocator": "gc", "allocated": allocated, "in_use": in_use, "stack": stack}
              for allocated, in_use, stack in rows]
    return event("sites", "I", time, {"sites": listed}, cat="summary")


def as_text(events: Iterable[Event]) -> str:
    lines = "".join(json.dumps(each, ensure_ascii=False) + ",\n" for each in events)
    return f'[\n{lines}{{"name":"end","ph":"I","ts":0,"pid":7,"tid":7}}]\n'


def leaking_program(steps: int = 400) -> Iterator[Event]:
    """Every kind of event, with a step each 10 ms."""
    chance = random.Random(1)
    yield process()
    old = kept = MIB
    for step in range(1, steps + 1):
        time = step * 10_000
        young, promoted = chance.randrange(3 * MIB, 4 * MIB), chance.randrange(MIB // 2)
        old += promoted
        kept += promoted // 3
        yield pause(time, round(chance.lognormvariate(5.5, 0.4), 1), cause="allocation",
                    before=old + young, after=old, promoted=promoted)
        if step % 90 > 80:
            yield pause(time + 4000, chance.randrange(700, 1100), "slice")
        if step % 90 == 0:
            yield pause(time + 2000, 2000 + step * 5, "full collection", cause="growth")
            old = kept
        if chance.random() < 20 / step:
            name = chance.choice(["parse", "compile bytecode", "build graph", "optimize"])
            yield span(time, chance.randrange(9000), name, f"f{step} (a.js:{step})")
        yield memory(time, heap=6 * MIB + step * 9000, zone=chance.randrange(MIB),
                     gc=old + 5 * MIB, code=MIB, cushion=2 * MIB)
        yield resident(time, old + 19 * MIB + step * 9000)
        yield generations(time, "objects #1", young, promoted, old)
        if step % 100 == 0:
            kinds = "r" * 16 + "".join(chance.choice("ssmlzyyoooobcd.") * chance.randrange(1, 40)
                                       for _ in range(step // 4))
            fills = "".join("0" if kind in "d." else chance.choice("1356789999") for kind in kinds)
            yield blocks(time, kinds, fills)
            yield types(time, "objects #1", {"Array": MIB, "Listener": kept, "String": 2 * MIB})
            yield sites(time, (90 * MIB, MIB, ["makeItem (a.js:4)", "main (a.js:20)"]),
                        (40 * MIB, kept, ["listen (a.js:9)", "main (a.js:21)"]))


def with_wrong_types(events: Iterable[Event]) -> Iterator[Event]:
    """Each event, with each value in it replaced in turn by each of several that do not belong."""
    wrong: list[object] = [None, True, -1, 0, 0.5, 1e300, "", "é<", [], [[1]], {}, {"name": 1}]

    def variants(value: Any) -> Iterator[Any]:
        if isinstance(value, dict):
            for key, member in value.items():
                yield from ({**value, key: other} for other in [*wrong, *variants(member)])
        elif isinstance(value, list):
            yield from ([other] for other in [*wrong, *variants(value[0])])

    for each in events:
        yield from variants(each)
