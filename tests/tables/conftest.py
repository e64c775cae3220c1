import pytest

from smalln.tables.read import read_file


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table"
        if callable(content):
            with path.open("wb") as file:
                content(file)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(path, **options)

    return read
