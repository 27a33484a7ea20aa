"""`wordrack lexicon build` and `wordrack lexicon list`."""

import json

import pytest

pytestmark = pytest.mark.usefixtures("own_home")


def words_of(wordrack, lexicon):
    return sorted(found["word"] for found in wordrack.json("anagrams", "catdogzrp", "--lexicon", lexicon)["words"])


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        pytest.param("CAT\nDOG\nZORP\n", "utf-8", id="clean"),
        pytest.param("zorp\nCat\n\ndog \ncat\n", "utf-8", id="any case, order and repeats"),
        pytest.param("cat\r\ndog\r\nzorp", "utf-8-sig", id="byte-order mark and CRLF"),
        pytest.param("cat\r\ndog\r\nzorp", "utf-16", id="UTF-16"),
        pytest.param("a\ncat\ndog\ngod's\n10th\nzorp\n", "utf-8", id="entries that are not words"),
    ],
)
def test_build_keeps_exactly_the_words(wordrack, saved, content, encoding):
    assert "3" in wordrack.output("lexicon", "build", saved(content, encoding), "--name", "house")
    assert words_of(wordrack, "house") == ["CAT", "DOG", "ZORP"]


def test_lexicon_outlives_its_file(wordrack, saved):
    path = saved("zorp\n")
    wordrack.output("lexicon", "build", path, "--name", "house", "--language", "english")
    path.unlink()
    assert words_of(wordrack, "house") == ["ZORP"]


def test_list_shows_the_default_and_what_was_built(wordrack, saved):
    assert "house" not in wordrack.output("lexicon", "list")
    wordrack.output("lexicon", "build", saved("zorp\n"), "--name", "house")
    for listing in (wordrack.output("lexicon", "list"), json.dumps(wordrack.json("lexicon", "list"))):
        assert "english" in listing
        assert "house" in listing


@pytest.mark.parametrize("content", ["", "\n\n", "1\n22\n"])
def test_list_with_no_words_leaves_the_old_lexicon(wordrack, saved, content):
    wordrack.output("lexicon", "build", saved("zorp\n"), "--name", "house")
    assert "word" in wordrack.error("lexicon", "build", saved(content), "--name", "house")
    assert words_of(wordrack, "house") == ["ZORP"]


def test_missing_file_is_named(wordrack, tmp_path):
    assert "absent.txt" in wordrack.error("lexicon", "build", tmp_path / "absent.txt", "--name", "house")


def test_unknown_language_lists_the_known_ones(wordrack, saved):
    assert "english" in wordrack.error("lexicon", "build", saved("zorp\n"), "--name", "house", "--language", "klingon")


@pytest.mark.parametrize("name", ["", "../house", "my/house", "*", "h" * 1000], ids=range(5))
def test_name_that_is_no_plain_file_name_is_refused(wordrack, saved, tmp_path, name):
    assert "name" in wordrack.error("lexicon", "build", saved("zorp\n"), "--name", name).lower()
    assert list(tmp_path.rglob("*.json.gz")) == []
