"""Run ldaviz from a checkout.

    python main.py [ARGS]          the same as `ldaviz [ARGS]`
    python main.py --setup [ARGS]  install whatever is missing, then run `ldaviz [ARGS]`
    python main.py --test [ARGS]   install whatever is missing, then run `pytest [ARGS]`

Python packages go into .venv beside this file. On Linux, system libraries that Qt lacks come from
apt or dnf, and so does a font if the language is Chinese. This file needs only the standard library,
because it runs before anything is installed.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
ON_WINDOWS = os.name == "nt"
VENV_PYTHON = VENV / ("Scripts/python.exe" if ON_WINDOWS else "bin/python")
OLDEST_PYTHON = (3, 11)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        return fail(f"ldaviz needs Python 3.11 or later; this is Python {sys.version.split()[0]}.")
    if arguments[:1] not in (["--setup"], ["--test"]):
        return run_ldaviz(arguments)

    testing = arguments[0] == "--test"
    try:
        install_packages(".[test]" if testing else ".")
        if Path(sys.prefix).resolve() != VENV.resolve():
            return hand_over([str(VENV_PYTHON), str(ROOT / "main.py"), *arguments])
        install_system_libraries(needs_display=not testing)
        if not testing:
            install_font(arguments)
    except subprocess.CalledProcessError as error:
        return fail(f"The set-up stopped because this command failed:\n    {as_typed(error.cmd)}")
    if not testing:
        # A new process, because this one has listed the fonts from before the set-up.
        return hand_over([sys.executable, str(ROOT / "main.py"), *arguments[1:]])
    os.chdir(ROOT)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    return hand_over([sys.executable, "-m", "pytest", *arguments[1:]])


def run_ldaviz(arguments: list[str]) -> int:
    sys.argv = ["ldaviz", *arguments]
    try:
        import ldaviz.cli

        return ldaviz.cli.main()
    except ModuleNotFoundError as error:
        package = (error.name or "ldaviz").partition(".")[0]
        if package == "ldaviz":
            raise
        # The installer of Python for Windows puts only `py` on the PATH.
        python = "py" if ON_WINDOWS and shutil.which("py") else Path(sys.executable).name
        return fail(
            f"ldaviz needs the Python package {package}, which is not installed.\n"
            f"This installs everything into {VENV} and starts ldaviz:\n"
            f"    {as_typed([python, str(ROOT / 'main.py'), '--setup', *arguments])}"
        )


def install_packages(requirement: str) -> None:
    """Make .venv and install the checkout into it, unless that was done for this pyproject.toml."""
    project = (ROOT / "pyproject.toml").read_bytes()
    receipt = VENV / f"installed{requirement.lstrip('.')}.toml"
    if VENV_PYTHON.exists() and receipt.exists() and receipt.read_bytes() == project:
        return
    if not VENV_PYTHON.exists():
        # Debian's Python cannot put pip into a new environment, but its own pip can install there.
        run([sys.executable, "-m", "venv", "--without-pip", str(VENV)])
    run([sys.executable, "-m", "pip", "--python", str(VENV_PYTHON), "install", "pip", "-e", requirement])
    receipt.write_bytes(project)


def install_system_libraries(needs_display: bool) -> None:
    from ldaviz.gui import preflight

    run_each(preflight.install_commands(preflight.missing_libraries(needs_display)))


def install_font(arguments: list[str]) -> None:
    from ldaviz.gui import chinese_font, preflight
    from ldaviz.text.i18n import system_language

    chosen = re.search(r" --lang[ =](en|zh)\b", " ".join(arguments))
    if chinese_font.is_missing_for_language(chosen[1] if chosen else system_language()):
        run_each(preflight.install_commands([chinese_font.FONT]))


def run_each(commands: list[list[str]]) -> None:
    for command in commands:
        if not shutil.which(command[0]):  # there is no sudo
            raise subprocess.CalledProcessError(127, command)
        run(command)


def run(command: list[str]) -> None:
    """Show a set-up command and run it, leaving standard output to ldaviz."""
    print(f"+ {as_typed(command)}", file=sys.stderr, flush=True)
    subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=True)


def as_typed(command: list[str]) -> str:
    """The command as one would type it. cmd.exe takes only double quotes."""
    if not ON_WINDOWS:
        return shlex.join(command)
    return " ".join(word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"' for word in command)


def hand_over(command: list[str]) -> int:
    if not ON_WINDOWS:  # on Windows exec gives the prompt back at once, and loses the exit status
        os.execv(command[0], command)
    return subprocess.call(command)


def fail(message: str) -> int:
    print(message, file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
