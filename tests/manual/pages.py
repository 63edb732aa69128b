"""The code blocks of the manual, each with the output that its page shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
ADDRESS_IN_PAGES = "127.0.0.1:8080"

OUTPUT_LANGUAGES = {"json", "text"}
SHELL_LANGUAGES = {"console", "sh"}
RECIPE_LANGUAGES = {"js", "python", "ts"}


@dataclass(frozen=True)
class Block:
    page: str
    line: int
    heading: str
    language: str
    code: str
    # The block that follows it at once, if that is output.
    shown: str | None

    def __str__(self) -> str:
        return f"{self.page}:{self.line}"

    def code_for(self, address: str) -> str:
        return self.code.replace(ADDRESS_IN_PAGES, address)


def read_blocks(page: Path) -> Iterator[Block]:
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    heading = ""
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        if token.type == "heading_open":
            heading = following.content.strip("`")
        elif token.type in ("fence", "code_block"):
            is_output = following is not None and following.info in OUTPUT_LANGUAGES
            shown = following.content if is_output else None
            name = page.relative_to(ROOT).as_posix()
            yield Block(name, token.map[0] + 1, heading, token.info, token.content, shown)


BLOCKS = [block for page in PAGES for block in read_blocks(page)]


def blocks(*languages: str, heading: str | None = None) -> list[Block]:
    return [block for block in BLOCKS if block.language in languages and heading in (None, block.heading)]
