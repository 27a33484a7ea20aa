"""`wordrack finder`, to the letter."""

import pytest

START = "Type . to quit.\nRack? "
HEADING = "All of the words with their scores (sorted by score):\n"


def test_default_lexicon(wordrack):
    result = wordrack("finder", typed="cm!a#l\n.\ncat\n")
    assert result.stdout.startswith(f'{START}We can make 11 words from "cm!a#l"\n{HEADING}8: calm\n8: clam\n7: cam\n')
    assert result.stdout.endswith("\n2: la\nRack? ")
    assert (result.exit_code, result.stdout.count("\n"), result.stderr) == (0, 14, "")


@pytest.mark.parametrize("ending", ["", "\n", "\r\n.\r\n"])
def test_word_list(wordrack, saved, ending):
    result = wordrack("finder", saved("cat\nAt\nCAT\ncat\ndog\n", "utf-16"), typed=f"zz\n\nTaC{ending}")
    assert result.stdout == (
        f'{START}We can make 0 words from "zz"\nRack? We can make 0 words from ""\n'
        f'Rack? We can make 2 words from "TaC"\n{HEADING}5: cat\n2: at\nRack? '
    )
    assert (result.exit_code, result.stderr.count("cat"), result.stderr.count("\n")) == (0, 1, 1)


def test_small_letters_are_the_languages(wordrack, saved):
    result = wordrack("finder", saved("İKİ\nILIK\n"), "--language", "turkish", typed="iikııl\n")
    assert result.stdout.endswith("6: ılık\n3: iki\nRack? ")


def test_rack_past_the_limit_does_not_end_the_loop(wordrack):
    result = wordrack("finder", typed="a" * 33 + "\nqi\n")
    assert "32" in result.stderr
    assert "11: qi" in result.stdout


def test_missing_file(wordrack):
    result = wordrack("finder", "absent.txt")
    assert result.stdout == 'ERROR: Dictionary file "absent.txt" does not exist.\nExiting program.\n'
    assert result.exit_code == 1


def test_file_with_no_words_says_why(wordrack, saved):
    assert "10th" in wordrack.error("finder", saved("10th\n"))
