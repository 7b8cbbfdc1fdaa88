"""A notebook's display hooks. An entry point plugs in what draws, on first use."""


def markup(value: object, style: str = "markup") -> str:
    from importlib.metadata import entry_points

    return str(entry_points(group="gamecheck.display")[style].load()(value))
