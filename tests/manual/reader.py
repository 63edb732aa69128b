"""Follows the manual's commands and recipes as its reader would, in a folder of their own."""

import io
import re
import shutil
import subprocess
from contextlib import redirect_stdout
from pathlib import Path

from pages import ROOT, Block, blocks

HERE = Path(__file__).parent
# Reached only when a test fails, however loaded the machine.
PATIENCE_SECONDS = 300


class Reader:
    def __init__(self, folder: Path, address: str):
        self.folder = folder
        self.address = address
        shutil.copy(ROOT / "openapi.yaml", folder)
        (folder / "node_modules").symlink_to(HERE / "node_modules")

    def run(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False
        )

    def output(self, *command: str | Path) -> str:
        finished = self.run(*command)
        assert finished.returncode == 0, finished.stdout + finished.stderr
        return finished.stdout

    def shell(self, block: Block) -> str:
        return self.output("bash", "-euo", "pipefail", "-c", block.code_for(self.address))

    def python(self, block: Block, names: dict) -> str:
        """Runs a recipe among `names`, where its own are left."""
        with redirect_stdout(io.StringIO()) as printed:
            exec(compile(block.code_for(self.address), str(block), "exec"), names)
        return printed.getvalue()

    def save(self, block: Block, address: str | None = None) -> Path:
        """Saves a script under the name in its first line, if it has one, and compiles TypeScript."""
        named = re.match(r"// (\S+\.mjs)\n", block.code)
        name = named[1] if named else f"{Path(block.page).stem}-{block.line}.m{block.language}"
        script = self.folder / name
        script.write_text(block.code_for(address or self.address), encoding="utf-8")
        if block.language == "ts":
            options = ["--strict", "--allowJs", "--skipLibCheck", "--module", "nodenext", "--outDir", "compiled"]
            self.output("npx", "tsc", *options, script)
            return (self.folder / "compiled" / name).with_suffix(".mjs")
        return script

    def node(self, script: Path) -> list[str | Path]:
        """The command that runs `script`."""
        return ["node", "--import", (HERE / "like-safari.js").as_uri(), script]

    def prepare(self) -> None:
        """Saves the modules that recipes import, and generates the clients."""
        for block in blocks("js"):
            self.save(block)
        for generator in ("openapi-python-client", "openapi-fetch"):
            [commands] = blocks("sh", heading=generator)
            self.shell(commands)
