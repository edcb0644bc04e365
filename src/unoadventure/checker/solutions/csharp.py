"""Compile a C# solution with the user's own SDK, and start the driver on it.

The compiler is called directly, so the project's framework and packages play no part.
"""

import fnmatch
import functools
import json
import os
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from unoadventure import UnoException
from unoadventure.checker.solutions.finding import Sources, project_of, read_text
from unoadventure.checker.solutions.process import MEMORY, Solution

_OLDEST_SDK = 7
_INSTALL = (
    f"install the .NET SDK, version {_OLDEST_SDK} or later, and put dotnet on PATH"
    " or set DOTNET_ROOT"
)
_SECONDS_TO_COMPILE = 120
_ERRORS_SHOWN = 5
_IMPLICIT_USINGS = ("", ".Collections.Generic", ".IO", ".Linq", ".Threading", ".Threading.Tasks")
_NEEDS_OTHER_TARGET = re.compile(r"error (CS5001|CS0017|CS8805)")  # No Main, two, or statements.
_USING = re.compile(r'<Using\s+Include="(?!Xunit|NUnit|Microsoft\.Visual)([\w.]+)"([^>]*)')
_SETTINGS = {
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",  # Or it would need the ICU library.
    "DOTNET_EnableDiagnostics": "0",
    "DOTNET_TieredPGO": "0",
    "DOTNET_gcServer": "0",
    "DOTNET_gcConcurrent": "0",
}


class Sdk(NamedTuple):
    dotnet: Path
    compiler: Path
    references: tuple[Path, ...]
    runtime: str


def prepare(sources: Sources, scratch: Path) -> Solution:
    sdk = find_sdk()
    with ThreadPoolExecutor(1) as pool:
        driver = pool.submit(_driver, sdk)
        _compile_solution(sdk, sources, scratch)
        (scratch / "driver.dll").write_bytes(driver.result())
    framework = {"name": "Microsoft.NETCore.App", "version": sdk.runtime}
    options = json.dumps({"runtimeOptions": {"framework": framework}})
    (scratch / "driver.runtimeconfig.json").write_text(options)
    return Solution(
        [str(sdk.dotnet), "exec", str(scratch / "driver.dll")],
        scratch,
        {"assembly": str(scratch / "solution.dll"), "folder": str(scratch / "source")},
        {**os.environ, **_SETTINGS, "DOTNET_GCHeapHardLimit": f"{MEMORY:x}"},
    )


def find_sdk() -> Sdk:
    """Return the newest SDK of the `dotnet` on PATH, or else of the one in DOTNET_ROOT."""
    places = (None, os.environ.get("DOTNET_ROOT", ""))
    programs = [Path(found) for place in places if (found := shutil.which("dotnet", path=place))]
    for dotnet in programs:
        if sdk := _newest_sdk(dotnet.absolute()):
            return sdk
    cause = f"{programs[0]} has no SDK that will do" if programs else "dotnet was not found"
    raise UnoException(f"checking C# needs dotnet, and {cause}: {_INSTALL}")


def _newest_sdk(dotnet: Path) -> Sdk | None:
    sdks = re.findall(r"^(\d\S*) \[(.*)\]", _run([dotnet, "--list-sdks"]), re.MULTILINE)
    listed = _run([dotnet, "--list-runtimes"])
    runtimes = re.findall(r"^Microsoft\.NETCore\.App (\S+) \[(.*)\]", listed, re.MULTILINE)
    for version, folder in reversed(sdks):  # Both lists run from old to new.
        major = version.split(".")[0]
        compiler = Path(folder, version, "Roslyn", "bincore", "csc.dll")
        for runtime, shared in reversed(runtimes):
            if int(major) >= _OLDEST_SDK and runtime.startswith(f"{major}.") and compiler.exists():
                libraries = sorted(Path(shared, runtime).glob("*.dll"))
                return Sdk(dotnet, compiler, tuple(filter(_is_managed, libraries)), runtime)
    return None


def _is_managed(library: Path) -> bool:
    name = library.name
    return name.startswith(("System", "Microsoft.", "netstandard")) and ".Native" not in name


@functools.cache
def _driver(sdk: Sdk) -> bytes:
    with tempfile.TemporaryDirectory(prefix="uno-check-") as scratch:
        built = Path(scratch, "driver.dll")
        if errors := _compile(sdk, [Path(__file__).with_name("Driver.cs")], built, "exe"):
            raise UnoException(f"this .NET SDK cannot compile the checker's driver: {errors[0]}")
        return built.read_bytes()


def _compile_solution(sdk: Sdk, sources: Sources, scratch: Path) -> None:
    files, usings = _project_files(sources)
    copies = [scratch / "source" / file.relative_to(sources.folder) for file in files]
    for file, copy in zip(files, copies, strict=True):
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(read_text(file), encoding="utf-8")
    copies.append(scratch / "usings.cs")
    copies[-1].write_text("".join(f"global using {it};\n" for it in usings), encoding="utf-8")

    # The entry point never runs, but top-level statements compile only into a program.
    programs = [sources.code[file] for file in files if file.name == "Program.cs"]
    has_statements = any(code.strip() and "Main" not in code for code in programs)
    for target in ("exe", "library") if has_statements else ("library", "exe"):
        errors = _compile(sdk, copies, scratch / "solution.dll", target)
        if not any(map(_NEEDS_OTHER_TARGET.search, errors)):
            break
    if errors:
        shown = [line.replace(f"{scratch / 'source'}{os.sep}", "") for line in errors]
        if len(shown) > _ERRORS_SHOWN:
            shown[_ERRORS_SHOWN:] = [f"and {len(shown) - _ERRORS_SHOWN} more"]
        raise UnoException("\n".join(["the solution does not compile:", *shown]))


def _project_files(sources: Sources) -> tuple[list[Path], list[str]]:
    """Return the files of the projects that the classes need, and their global usings."""
    project_by_file = {file: project_of(file, sources.folder) for file in sources.code}
    projects = [*{project_by_file[home] for home in sources.homes.values()}]
    usings = [f"System{name}" for name in _IMPLICIT_USINGS]
    removed: list[str] = []
    for project in filter(None, projects):  # The list grows as references are found.
        text = re.sub(r"<!--.*?-->", "", read_text(project), flags=re.DOTALL).replace("\\", "/")
        for item, rest in re.findall(_USING, text):
            alias = "".join(f"{name} = " for name in re.findall(r'Alias="(\w+)"', rest))
            usings.append(("static " if 'static="true"' in rest.lower() else alias) + item)
        for patterns in re.findall(r'<Compile\s+Remove="([^"]*)"', text):
            removed += [
                f"{project.parent}/{each}".replace("**/", "*") for each in patterns.split(";")
            ]
        for path in re.findall(r'<ProjectReference\s+Include="([^"]*)"', text):
            other = (project.parent / path).resolve()
            if other not in projects and other in project_by_file.values():
                projects.append(other)
    files = [
        file
        for file, project in project_by_file.items()
        if project in projects and not any(fnmatch.fnmatch(str(file), each) for each in removed)
    ]
    return files, list(dict.fromkeys(usings))


def _compile(sdk: Sdk, files: list[Path], built: Path, target: str) -> list[str]:
    """Return the compiler's errors, if any."""
    options = [
        *("-nologo", "-nostdlib", "-warn:0", "-unsafe", "-debug:embedded", "-define:DEBUG;TRACE"),
        *("-fullpaths", "-utf8output", "-preferreduilang:en", f"-target:{target}"),
        f'-out:"{built}"',
        *(f'-reference:"{library}"' for library in sdk.references),
        *(f'"{file}"' for file in files),
    ]
    responses = built.with_suffix(".rsp")
    responses.write_text("\n".join(options), encoding="utf-8")
    said = _run([sdk.dotnet, "exec", sdk.compiler, "-noconfig", f"@{responses}"])
    errors = [line for line in said.splitlines() if re.search(r"\berror CS\d", line)]
    return errors or ([] if built.exists() else [said.strip() or "the compiler wrote nothing"])


def _run(command: list[Path | str]) -> str:
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, **_SETTINGS},
            timeout=_SECONDS_TO_COMPILE,
        ).stdout
    except subprocess.TimeoutExpired:
        raise UnoException(f"dotnet did not finish in {_SECONDS_TO_COMPILE} seconds") from None
