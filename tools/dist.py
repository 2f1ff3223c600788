#!/usr/bin/env python3
"""Builds the game, and packs it with its manual, completions and licences. It prints the archive's path."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMPLETIONS = {
    "bash": "mazewright.bash",
    "zsh": "_mazewright",
    "fish": "mazewright.fish",
    "powershell": "mazewright.ps1",
}


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def main(profile: str = "release") -> None:
    host = output_of("rustc", "--print", "host-tuple").strip()
    built = output_of("cargo", "build", "--locked", "--profile", profile, "--message-format", "json-render-diagnostics")
    artifacts = [it for it in map(json.loads, built.splitlines()) if it["reason"] == "compiler-artifact"]
    program = next(Path(it["executable"]) for it in artifacts if it["executable"])
    name = f"mazewright-{output_of(program, '--version').split()[1]}-{host}"

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        shutil.copytree(ROOT / "docs", folder / "docs")
        for file in (program, ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "LICENSE"):
            shutil.copy(file, folder)
        (folder / "completions").mkdir()
        for shell, file_name in COMPLETIONS.items():
            (folder / "completions" / file_name).write_text(output_of(program, "completions", shell), "utf-8")
        # Their licences, and the typeface's, ask to go wherever the program does.
        for crate in {Path(it["manifest_path"]).parent for it in artifacts} - {ROOT}:
            for file in crate.rglob("*"):
                if file.is_file() and file.name.upper().startswith(("LICEN", "COPYING", "NOTICE", "OFL")):
                    copy = folder / "licences" / crate.name / file.relative_to(crate)
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, copy)
        kind = "zip" if sys.platform == "win32" else "gztar"
        print(shutil.make_archive(str(program.parent.parent / "dist" / name), kind, scratch, name))


if __name__ == "__main__":
    main(*sys.argv[1:])
