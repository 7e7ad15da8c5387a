"""What every kind of model folder shares: a versioned config, checksums, and safe replacement."""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from figcorpus.atomic import replacing_folder
from figcorpus.errors import InputError
from figcorpus.plaintext import unreadable

CONFIG = "config.json"
CARD = "README.md"
REMEDY = "Copy the whole model folder again, or train it again."
_CHECKSUM = "config_sha256"
# A channel's path may be edited when its file moves. Its vectors are compared instead.
_UNCHECKED = (_CHECKSUM, "channels")
_NOT_OURS = "Name a folder that `nonliteral train` wrote."


def write_model(
    folder: Path, *, kind: str, version: int, fields: Mapping[str, Any], files: Mapping[str, bytes]
) -> None:
    """Write files, and a config with `fields` and their checksums, into an existing folder."""
    checksums = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    config = {"format_version": version, "kind": kind, **fields, "sha256": checksums}
    # Not last, so that its line can be deleted without leaving a comma behind.
    config = {
        "format_version": version,
        _CHECKSUM: _config_checksum(json.loads(json.dumps(config))),
        **config,
    }
    for name, data in {**files, CONFIG: (json.dumps(config, indent=2) + "\n").encode()}.items():
        (folder / name).write_bytes(data)


def model_kind(folder: Path) -> object:
    """Return the kind of model that a folder says it holds."""
    return _any_config(folder).get("kind")


def read_config(folder: Path, *, kind: str, version: int) -> dict[str, Any]:
    """Return the config of a folder of this kind, in this format or an earlier one."""
    fields = _any_config(folder)
    if fields.get("kind") != kind:
        raise InputError(
            f'{folder} holds a model of kind "{fields.get("kind")}", where kind "{kind}" is '
            "needed. Name another folder or, if a later release wrote it: Upgrade nonliteral."
        )
    if fields["format_version"] > version:
        raise InputError(
            f"{folder} holds a model in format {fields['format_version']}; this release reads "
            f'kind "{kind}" up to format {version}. Upgrade nonliteral.'
        )
    if _CHECKSUM in fields and fields[_CHECKSUM] != _config_checksum(fields):
        raise InputError(
            f"{folder / CONFIG} is damaged or altered. {REMEDY} "
            f'If you changed it on purpose, delete its "{_CHECKSUM}" line.'
        )
    return fields


def read_checked(folder: Path, name: str, config: Mapping[str, Any]) -> bytes:
    """Return a file of the folder, if it is the one that the config lists."""
    with interpreting(folder):
        digest = config["sha256"][name]
    path = folder / name
    try:
        data = path.read_bytes()
    except FileNotFoundError as error:
        raise InputError(f"{path} is missing. {REMEDY}") from error
    except OSError as error:
        raise unreadable(path, error) from error
    if hashlib.sha256(data).hexdigest() != digest:
        raise InputError(f"{path} is cut short or altered. {REMEDY}")
    return data


@contextmanager
def interpreting(folder: Path) -> Iterator[None]:
    """Report a config that lacks a field, or holds a wrong one, as damaged."""
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{folder / CONFIG} is damaged ({error!r}). {REMEDY}") from error


def is_replaceable(folder: Path) -> bool:
    """Tell whether writing a model here would destroy nothing but an earlier model."""
    if not os.path.isdir(folder):
        return not os.path.exists(folder)
    try:
        paths = list(folder.iterdir())
    except OSError:
        return False
    if not paths:
        return True
    try:
        own = {CONFIG, CARD, *_any_config(folder)["sha256"]}
    except (InputError, KeyError, TypeError):
        return False
    # A model may be made of others, each in a folder of its own.
    return all(
        path.name in own if path.is_file() else (path / CONFIG).exists() and is_replaceable(path)
        for path in paths
    )


@contextmanager
def replacing_model(folder: Path) -> Iterator[Path]:
    """Make a folder that takes the place of nothing, an empty folder or an earlier model."""
    _check_replaceable(folder)
    with replacing_folder(folder) as temporary:
        yield temporary
        _check_replaceable(folder)  # Files may have been put there meanwhile.


def _check_replaceable(folder: Path) -> None:
    if not is_replaceable(folder):
        raise InputError(f"{folder} exists and holds more than a model. Name a new or empty one.")


def _config_checksum(config: Mapping[str, Any]) -> str:
    """Hash the values and not the bytes, since git and editors change line ends and spacing."""
    checked = {key: value for key, value in config.items() if key not in _UNCHECKED}
    return hashlib.sha256(json.dumps(checked, sort_keys=True).encode()).hexdigest()


def _any_config(folder: Path) -> dict[str, Any]:
    path = folder / CONFIG
    try:
        fields = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError) as error:
        if os.path.isfile(folder.parent / CONFIG):  # A part of a model that is made of others.
            raise InputError(f"{path} is missing. {REMEDY}") from error
        raise InputError(
            f"{folder} is not a model folder: it has no {CONFIG}. {_NOT_OURS}"
        ) from error
    except OSError as error:
        raise unreadable(path, error) from error
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise InputError(f"{path}, line {line}: not valid JSON. {REMEDY}") from error
    if not isinstance(fields, dict) or not isinstance(fields.get("format_version"), int):
        raise InputError(f"{path} has no format_version. {_NOT_OURS}")
    return fields
