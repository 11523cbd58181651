"""Prints Markdown tables a row at a time."""


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def header(*names: str) -> None:
    row(*names)
    print("|" + "---|" * len(names))


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"
