import json

import pytest

from figcorpus import InputError
from figcorpus.model_folders import read_checked, read_config, replacing_model, write_model

FIELDS = {"threshold": 0.5, "tags": ("NOUN", "VERB"), "channels": [{"source": "/old/glove.zip"}]}


def save(folder, weights=b"first"):
    with replacing_model(folder) as draft:
        write_model(draft, kind="toy", version=1, fields=FIELDS, files={"weights": weights})
    return folder / "config.json"


def read(folder):
    return read_config(folder, kind="toy", version=1)


@pytest.mark.parametrize(("old", "new"), [("0.5", "0.6"), ("NOUN", "ADJ"), ('"VERB"', '"VERB", 1')])
def test_an_altered_value_is_refused_until_the_checksum_is_deleted(tmp_path, old, new):
    config = save(tmp_path / "model")
    config.write_text(config.read_text().replace(old, new))
    with pytest.raises(InputError, match=r'config\.json is damaged or altered.*"config_sha256"'):
        read(config.parent)
    lines = config.read_text().splitlines()
    config.write_text("\n".join(line for line in lines if "config_sha256" not in line))
    assert new in json.dumps(read(config.parent))


def test_layout_and_a_channels_path_may_change(tmp_path):
    config = save(tmp_path / "model")
    text = json.dumps(json.loads(config.read_text()), indent=4, sort_keys=True)
    config.write_text(text.replace("/old/", "/new/"), newline="\r\n")
    assert read(config.parent)["channels"] == [{"source": "/new/glove.zip"}]


def test_a_config_that_is_cut_short_is_named(tmp_path):
    config = save(tmp_path / "model")
    config.write_bytes(config.read_bytes()[:30])
    with pytest.raises(InputError, match=r"config\.json, line 3: not valid JSON"):
        read(config.parent)


@pytest.mark.parametrize(
    "data", [b"", b"\0" * 300, b"\xff" * 300, b"[" * 100_000, b"9" * 5000], ids=lambda d: d[:1]
)
def test_a_config_that_is_not_json_is_named_with_the_remedy(tmp_path, data):
    config = save(tmp_path / "model")
    config.write_bytes(data)
    with pytest.raises(InputError, match=r"config\.json, line 1: not valid JSON\. Copy the whole"):
        read(config.parent)


def test_a_missing_part_of_a_model_is_not_taken_for_a_wrong_name(tmp_path):
    with pytest.raises(InputError, match=r"encoder.config\.json is missing\. Copy the whole"):
        read(save(tmp_path / "model").with_name("encoder"))


def test_a_mount_point_is_refused_before_the_work(tmp_path, monkeypatch):
    monkeypatch.setattr("os.path.ismount", lambda path: path == tmp_path)
    with pytest.raises(InputError, match="Name a folder inside it"):
        replacing_model(tmp_path).__enter__()


def test_a_full_disk_leaves_the_earlier_model_and_nothing_else(tmp_path, fill_disk):
    folder = save(tmp_path / "model").parent
    fill_disk()
    with pytest.raises(InputError, match="model cannot be written: No space left"):
        save(folder, b"second")
    assert read_checked(folder, "weights", read(folder)) == b"first"
    assert list(tmp_path.iterdir()) == [folder]
