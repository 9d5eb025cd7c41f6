import pytest

from triplea.isles import TEXT


@pytest.fixture
def changed(tmp_path):
    def write(*changes, encoding="utf-8"):
        text = TEXT
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (path := tmp_path / "game.xml").write_text(text, encoding=encoding)
        return path

    return write
