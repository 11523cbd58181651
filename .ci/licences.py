"""Writes THIRD-PARTY-LICENCES.txt from the crates that are linked into the program.

With --check, it fails instead if that file has fallen behind Cargo.lock.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUTPUT = ROOT / "THIRD-PARTY-LICENCES.txt"
TARGETS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]
# Words that tell a licence's text from the others. Of a crate's alternatives, the first here is used.
PHRASES = {
    "MIT": "permission is hereby granted, free of charge, to any person obtaining a copy of this software",
    "Apache-2.0": "terms and conditions for use, reproduction, and distribution",
    "BSD-3-Clause": "neither the name of",
    "Zlib": "altered source versions must be plainly marked",
    "Unicode-3.0": "unicode license v3",
    "MPL-2.0": "mozilla public license version 2.0",
    "BSL-1.0": "boost software license",
    "CC0-1.0": "cc0 1.0 universal",
}
COPYRIGHT = re.compile(r"\s*(Copyright (?!\[|\{|and |notice)|©)")
TITLE = re.compile(r"\W*(The )?MIT Licen[sc]e( \(MIT\))?\W*")
INTRODUCTION = """\
The hebblab program contains the Rust crates below. Each licence follows the crates that are used
under it, with their copyright notices. Where a crate offers a choice, one licence is shown. The
source of each crate is published with Cargo under the name and version given here. The program also
contains Rust's standard library, which is Copyright (c) The Rust Project Contributors, under MIT.

.ci/licences.py writes this file.
"""


@dataclass
class Crate:
    title: str
    expression: str
    authors: list[str]
    folder: Path

    def licences(self) -> list[str]:
        """One of the alternatives in each part of the SPDX expression."""
        chosen = []
        for part in self.expression.split(" AND "):
            offered = re.findall(r"[\w.-]+", part)
            known = [name for name in PHRASES if name in offered]
            if not known:
                sys.exit(
                    f"{self.title}: check that {part} is acceptable, and add it to PHRASES"
                )
            chosen.append(known[0])
        return chosen

    def files(self, *prefixes: str) -> list[str]:
        paths = sorted(path for path in self.folder.iterdir() if path.is_file())
        return [
            path.read_text("utf-8")
            for path in paths
            if path.name.upper().startswith(prefixes)
        ]

    def text(self, licence: str) -> str | None:
        texts = self.files("LICEN", "COPYING")
        matching = [
            text for text in texts if PHRASES[licence] in " ".join(text.lower().split())
        ]
        return min(matching, key=len, default=None)


def cargo(*arguments: str) -> str:
    return subprocess.check_output(
        ["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8"
    )


def linked_crates() -> list[Crate]:
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    return [
        Crate(
            f"{package['name']} {package['version']}",
            package["license"],
            [author.split(" <")[0] for author in package["authors"]],
            Path(package["manifest_path"]).parent,
        )
        for package in json.loads(cargo("metadata", "--format-version=1"))["packages"]
        if package["source"] and (package["name"], package["version"]) in linked
    ]


def terms_and_notices(text: str) -> tuple[str, list[str]]:
    """Parts the copyright notices at the top from the terms, which many crates share."""
    # The Apache licence ends in advice on how to apply it, where some crates put their notice.
    terms, _, advice = text.partition("END OF TERMS AND CONDITIONS")
    notices = [line for line in advice.splitlines() if COPYRIGHT.match(line)]
    paragraphs = re.split(r"\n\s*\n", terms.strip("\n"))
    while (is_notice := COPYRIGHT.match(paragraphs[0])) or TITLE.fullmatch(
        paragraphs[0]
    ):
        first = paragraphs.pop(0)
        notices += first.splitlines() if is_notice else []
    return "\n\n".join(paragraphs).rstrip(), [line.strip() for line in notices]


def document(crates: list[Crate]) -> str:
    """Crates share a section if their terms differ only in layout."""
    sections: dict[tuple[str, str], list[str]] = defaultdict(list)
    wording: dict[tuple[str, str], str] = {}
    without_text = []
    for crate in sorted(crates, key=lambda crate: crate.title):
        for licence in crate.licences():
            if (text := crate.text(licence)) is None:
                without_text.append((licence, crate))
                continue
            terms, notices = terms_and_notices(text)
            key = (licence, re.sub(r"https?|\W", "", terms.lower()))
            wording.setdefault(key, terms)
            sections[key].append("\n    ".join([crate.title, *notices]))
    order = sorted(sections, key=lambda key: (key[0], -len(sections[key])))
    # A crate that ships no text gets the commonest wording of its licence.
    for licence, crate in without_text:
        usual = next(key for key in order if key[0] == licence)
        sections[usual].append(
            "\n    ".join([crate.title, *(f"By {name}" for name in crate.authors)])
        )
    parts = [INTRODUCTION]
    parts += [
        f"{key[0]}\n\n" + "\n".join(sections[key]) + f"\n\n{wording[key]}\n"
        for key in order
    ]
    parts += [
        f"Notice of {crate.title}\n\n{text.strip()}\n"
        for crate in crates
        for text in crate.files("NOTICE")
    ]
    return f"\n{'=' * 79}\n".join(parts)


def main() -> None:
    wanted = document(linked_crates())
    if "--check" not in sys.argv:
        OUTPUT.write_text(wanted, "utf-8")
    elif OUTPUT.read_text("utf-8") != wanted:
        sys.exit(
            f"{OUTPUT.name} does not match Cargo.lock. Run python3 .ci/licences.py"
        )


if __name__ == "__main__":
    main()
