import zlib
from base64 import urlsafe_b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from donimoes_docs.book.text.decoding import MOST_BYTES, MOST_LINES
from donimoes_docs.diagnostics import FileError
from donimoes_docs.publish.site.studio.links import shared_fragment, shared_text


def link_to(data):
    return "#text=" + urlsafe_b64encode(zlib.compress(data)).decode()


@given(st.text("aé🁣|#%&+/ \n"))
def test_a_link_opens_the_text_that_was_shared(text):
    assert shared_text(shared_fragment(text)) == text


@pytest.mark.parametrize(
    ("link", "code"),
    [
        (lambda: link_to(b"a" * (MOST_BYTES + 1)), "too-large"),
        (lambda: link_to(b"\n" * (MOST_LINES + 1)), "too-large"),
        (lambda: link_to(b"caf\xe9"), "bad-encoding"),
        (lambda: shared_fragment("# A chapter that a mail program cut")[:-5], "unreadable-file"),
        (lambda: "#text=é", "unreadable-file"),
        (lambda: "#text=", "unreadable-file"),
    ],
)
def test_a_link_is_held_to_a_files_limits_once_it_is_unpacked(link, code):
    with pytest.raises(FileError) as raised:
        shared_text(link())
    assert raised.value.diagnostic.code == code
