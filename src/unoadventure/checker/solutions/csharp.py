"""Build a C# solution with the user's own SDK, and start the driver on it."""

import functools
import json
import os
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock

from unoadventure import UnoException
from unoadventure.checker.parts import CLASSES, METHODS
from unoadventure.checker.solutions import MachineFault
from unoadventure.checker.solutions.finding import (
    Sources,
    classes_of,
    copy_solution,
    is_test,
    uses_a_test_framework,
)
from unoadventure.checker.solutions.process import MEMORY, Solution, without_scratch

DEFAULT_FOLDERS = (
    *("~/.dotnet", "/usr/share/dotnet", "/usr/lib/dotnet", "/usr/lib64/dotnet"),
    *("/usr/local/share/dotnet", "${ProgramFiles}/dotnet", "${LocalAppData}/Microsoft/dotnet"),
)
_HERE = Path(__file__).parent
_OLDEST_SDK = 7
_SECONDS_TO_BUILD = 120
_ERRORS_SHOWN = 5
_BUILDING_THE_DRIVER = Lock()
# MSBuild takes every variable for a property, such as VERSION, so it gets only these.
_PASSED_ON = re.compile(
    r"(?i)PATH(EXT)?|HOME|TE?MP(DIR)?|(DY)?LD_\w+|DOTNET_(ROOT|CLI_HOME)|NUGET_PACKAGES|XDG_\w+"
    r"|SYSTEM(ROOT|DRIVE)|WINDIR|COMSPEC|USERPROFILE|(LOCAL)?APPDATA|PROGRAM(DATA|FILES.*)"
)
_SETTINGS = {
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",  # Or it would need the ICU library.
    "DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY": "0",  # Or "fr-FR" would throw.
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_UI_LANGUAGE": "en",
    "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
    "DOTNET_NOLOGO": "1",
    "DOTNET_ROLL_FORWARD_TO_PRERELEASE": "1",
    "DOTNET_EnableDiagnostics": "0",
    "DOTNET_TieredPGO": "0",
    "DOTNET_gcServer": "0",
    "DOTNET_gcConcurrent": "0",
}
_PLAIN_PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><OutputType>Exe</OutputType><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>
</Project>"""
_RESTORE = ["-restore", "-p:RestoreSources=.", "-p:SkipResolvePackageAssets=false"]
_NOT_ONE_MAIN, _UNKNOWN_NAME = "CS5001|CS0017|CS1555", "CS0246|CS0103|CS1061"
# A build that fails with one of these errors is tried again with these options.
_REMEDIES = {
    _NOT_ONE_MAIN: ["-p:OutputType=Library", "-p:StartupObject="],
    "CS8805": ["-p:OutputType=Exe"],  # Top-level statements.
    "CS1056": ["-p:CodePage=1252"],  # Accents, as an older editor on Windows saves them.
    "CS0579": ["-p:GenerateAssemblyInfo=false"],  # An AssemblyInfo.cs of its own.
    "language version": ["-p:LangVersion=latest"],
    _UNKNOWN_NAME: ["-p:ImplicitUsings=enable"],
}
_SPECS_TREE = [
    *(".gitignore", "README", "UnoAdventure.sln", "UnoAdventure/UnoAdventure.csproj"),
    *(f"UnoAdventure/Cards/{kind}Card.cs" for kind in ("", "Basic", "Joker", "Special")),
    *(f"UnoAdventure/{it}.cs" for it in ("Enums", "GameManager", "Player", "Program")),
    "UnoAdventure/UnoException.cs",
]


def prepare(sources: Sources, scratch: Path) -> Solution:
    dotnet = find_dotnet()
    program = scratch / "built" / "UnoCheckDriver.dll"  # Beside any files that the build copies.
    with ThreadPoolExecutor(1) as pool:
        driver = pool.submit(_driver, dotnet)
        _build_solution(dotnet, sources, scratch)
        program.write_bytes(driver.result())
    framework = {"name": "Microsoft.NETCore.App", "version": f"{_OLDEST_SDK}.0.0"}
    options = {"runtimeOptions": {"framework": framework, "rollForward": "LatestMajor"}}
    program.with_suffix(".runtimeconfig.json").write_text(json.dumps(options))
    greeting = {
        "built": str(scratch / "built"),
        "folder": str(scratch / "source" / "solution"),
        "classes": list(CLASSES),
        "methods": {part: method._asdict() for part, method in METHODS.items()},
    }
    return Solution(
        [dotnet, "exec", str(program)],
        scratch,
        greeting,
        _environment() | {"DOTNET_GCHeapHardLimit": f"{MEMORY:x}"},
    )


def notes_on_files(sources: Sources) -> list[str]:
    """Name the files of the spec's tree that were not handed in."""
    endings = (re.sub(r"(?<=README)\.\w+$|(?<=\.sln)x$", "", it.as_posix()) for it in sources.files)
    paths = "".join(f"{path}\n" for path in endings)
    lacking = [name for name in _SPECS_TREE if f"/{name}\n" not in paths]
    return [f"The spec's tree also asks for {', '.join(lacking)}."] if lacking else []


def find_dotnet() -> str:
    """Return the first `dotnet` with an SDK: on PATH, in DOTNET_ROOT or in a default folder."""
    defaults = (os.path.expandvars(os.path.expanduser(it)) for it in DEFAULT_FOLDERS)
    places = (None, os.environ.get("DOTNET_ROOT", ""), *defaults)
    programs = [
        os.path.abspath(it) for place in places if (it := shutil.which("dotnet", path=place))
    ]
    for dotnet in programs:
        if _newest_sdk(dotnet) >= _OLDEST_SDK:
            return dotnet
    cause = f"{programs[0]} has no SDK that is new enough" if programs else "dotnet was not found"
    raise MachineFault(
        f"checking C# needs dotnet, and {cause}: install the .NET SDK, version {_OLDEST_SDK} or"
        " later, and put dotnet on PATH or set DOTNET_ROOT"
    )


def _newest_sdk(dotnet: str) -> int:
    versions = re.findall(r"(?m)^(\d+)\.", _run([dotnet, "--list-sdks"]).stdout)
    return max(map(int, versions), default=0)


def _sdk_wanted(sources: Sources) -> int:
    """Return the version of .NET that the project names, or that its version of C# came with."""
    projects = (it for it in sources.files if it.suffix.lower() in (".csproj", ".props"))
    text = "".join(
        it.read_text(errors="replace")
        for it in projects
        if not is_test(it.relative_to(sources.folder))
    )
    wanted = [int(it) for it in re.findall(r"<TargetFrameworks?>\s*net(\d+)\.", text)]
    wanted += [int(it) - 4 for it in re.findall(r"<LangVersion>\s*(\d+)", text)]
    return max(wanted, default=0)


def _driver(dotnet: str) -> bytes:
    with _BUILDING_THE_DRIVER:
        return _driver_built_once(dotnet)


@functools.cache
def _driver_built_once(dotnet: str) -> bytes:
    with tempfile.TemporaryDirectory(prefix="uno-check-", ignore_cleanup_errors=True) as made:
        scratch = Path(made).resolve()
        shutil.copyfile(_HERE / "Driver.cs", scratch / "Driver.cs")
        if errors := _build(dotnet, _plain_project(scratch / "UnoCheckDriver.csproj"), scratch, []):
            raise MachineFault(f"the .NET SDK on this machine cannot build anything: {errors[0]}")
        return (scratch / "built" / "UnoCheckDriver.dll").read_bytes()


def _build_solution(dotnet: str, sources: Sources, scratch: Path) -> None:
    copy = scratch / "source" / "solution"
    homes = sources.homes.values()
    tests = [it for it in sources.code if it not in homes and uses_a_test_framework(it)]
    pins = [file for file in sources.files if file.name == "global.json"]  # Any SDK will do.
    copy_solution(sources, copy, scratch / "work", left_out=tests + pins)
    project = _project_of(copy / [*homes][-1].relative_to(sources.folder), copy)
    plain = (project.parent if project else copy) / "UnoCheckSolution.csproj"
    project = project or _plain_project(plain)
    while errors := _build_with_remedies(dotnet, project, scratch):
        if project != plain and not _is_the_codes_fault(errors):
            project = _plain_project(plain)  # This SDK cannot use the solution's own.
        elif not _leave_out_tests(errors, copy):
            break
    if errors:
        if (wanted := _sdk_wanted(sources)) > (newest := _newest_sdk(dotnet)):
            raise MachineFault(
                f"the project needs the .NET SDK {wanted}, and does not build with this machine's,"
                f" which is {newest}: install version {wanted} or later"
            )
        if not _is_the_codes_fault(errors):
            raise MachineFault(f"dotnet failed, through no fault of the solution: {errors[0]}")
        if len(errors) > _ERRORS_SHOWN:
            errors[_ERRORS_SHOWN:] = [f"and {len(errors) - _ERRORS_SHOWN} more"]
        raise UnoException("\n".join(["the solution does not compile:", *errors]))


def _leave_out_tests(errors: list[str], copy: Path) -> bool:
    """Remove from the copy the tests that name something unknown, and say if there were any."""
    named = re.findall(rf"(?m)^(.+?\.cs)\([\d,]+\): error (?:{_UNKNOWN_NAME})", "\n".join(errors))
    tests = [it for it in copy.rglob("*.cs") if str(it.relative_to(copy)) in named]
    tests = [it for it in tests if is_test(it.relative_to(copy)) and not classes_of(it)]
    for file in tests:
        file.unlink()
    return bool(tests)


def _project_of(file: Path, folder: Path) -> Path | None:
    """Return the nearest project file at or above this file, within the folder."""
    parents = (parent for parent in file.parents if parent.is_relative_to(folder))
    return next((found for parent in parents for found in sorted(parent.glob("*.csproj"))), None)


def _plain_project(file: Path) -> Path:
    file.write_text(_PLAIN_PROJECT)
    return file


def _is_the_codes_fault(errors: list[str]) -> bool:
    """The compiler places such an error in a source file, unless it is about the entry point."""
    placed = r"(?i)(?<!\.g)\.cs\([\d,]+\): error (CS|SYSLIB)"
    return any(re.search(f"{placed}|{_NOT_ONE_MAIN}", error) for error in errors)


def _build_with_remedies(dotnet: str, project: Path, scratch: Path) -> list[str]:
    remedies, text = dict(_REMEDIES), project.read_text(errors="replace")
    if re.search(r"<ImplicitUsings>(enable|true)", text):
        del remedies[_UNKNOWN_NAME]
    if "PackageReference" in text:  # Those that this machine has already fetched can be used.
        remedies[f"{_UNKNOWN_NAME}|CS0234"] = _RESTORE
    options: list[str] = []
    errors = _build(dotnet, project, scratch, options)
    while code := next((it for it in remedies if re.search(it, "\n".join(errors))), None):
        options += remedies.pop(code)
        later = _build(dotnet, project, scratch, options)
        if not later or "error CS" in later[0]:  # Otherwise the remedy itself has failed.
            errors = later
    return errors


def _build(dotnet: str, project: Path, scratch: Path, options: list[str]) -> list[str]:
    """Build into `scratch`, with no network, and return the errors."""
    for name in ("Directory.Build.props", "Directory.Build.targets", "Directory.Packages.props"):
        (scratch / name).write_text("<Project />")  # MSBuild would look in the folders above.
    for name in ("AnySdk.targets", "StandIns.cs"):
        shutil.copyfile(_HERE / name, scratch / name)
    (scratch / "global.json").write_text("{}")  # One in a folder above would pin the SDK.
    settings = {
        "BeforeTargetFrameworkInferenceTargets": scratch / "AnySdk.targets",
        "OutDir": f"{scratch / 'built'}/",
        "PlatformTarget": "AnyCPU",
        "Prefer32Bit": "false",
        "SkipResolvePackageAssets": "true",
        "IsCrossTargetingBuild": "false",
        "MSBuildEnableWorkloadResolver": "false",
    }
    command = [dotnet, "msbuild", str(project), "-nologo", "-noAutoResponse", "-nodeReuse:false"]
    command += ["-verbosity:quiet", "-consoleLoggerParameters:ErrorsOnly;NoSummary"]
    command += [f"-p:{name}={_escaped(str(value))}" for name, value in settings.items()]
    built = _run(command + options, scratch)
    said = without_scratch(re.sub(r"(?m) \[[^\n]*?\.csproj\]$", "", built.stdout), scratch)
    lines = list(dict.fromkeys(filter(None, map(str.strip, said.splitlines()))))
    return (lines or [f"it ended with status {built.returncode}"]) if built.returncode else []


def _escaped(value: str) -> str:
    return re.sub(r"[%;,$@']", lambda found: f"%{ord(found[0]):X}", value)


def _environment() -> dict[str, str]:
    return {name: it for name, it in os.environ.items() if _PASSED_ON.fullmatch(name)} | _SETTINGS


def _run(command: list[str], folder: Path | None = None) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=folder,
            encoding="utf-8",
            errors="replace",
            env=_environment(),
            timeout=_SECONDS_TO_BUILD,
        )
    except subprocess.TimeoutExpired:
        raise MachineFault(f"dotnet did not finish in {_SECONDS_TO_BUILD} seconds") from None
