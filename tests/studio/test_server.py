"""Nobody gets in without the address that was printed."""

import json
import threading
from http.client import HTTPConnection

import pytest

from donimoes_docs.studio.server import StudioServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    (folder / "index.md").write_bytes(b"# Private\n")
    with StudioServer(folder, 0) as server:
        server.folder = folder
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def send(server, method, path, body=None, **changed):
    """`{secret}` and `{port}` are the server's own. A header that is None is left out."""
    own = {"secret": server.secret, "port": server.server_port}
    headers = {"Host": "127.0.0.1:{port}", "Origin": "http://127.0.0.1:{port}"} | changed
    connection = HTTPConnection("127.0.0.1", server.server_port)
    sent = {name: value.format(**own) for name, value in headers.items() if value}
    connection.request(method, path.format(**own), body and json.dumps(body), sent)
    with connection.getresponse() as response:
        return response.status, response.read()


READ = {"do": "read", "chapter": "index.md"}


def test_the_printed_address_works_on_loopback_alone(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"
    assert server.address.endswith(f"/{server.secret}/")
    assert send(server, "GET", "/{secret}/", Origin=None)[0] == 200
    assert b"Private" in send(server, "POST", "/{secret}/ask", READ)[1]


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/ask", {}),
        ("//ask", {}),
        ("/wrong/ask", {}),
        ("/{secret}x/ask", {}),
        ("/{secret}/ask", {"Host": "book.example:{port}", "Origin": "http://book.example:{port}"}),
        ("/{secret}/ask", {"Host": "127.0.0.1:1", "Origin": "http://127.0.0.1:1"}),
        ("/{secret}/ask", {"Origin": "http://book.example"}),
        ("/{secret}/ask", {"Origin": "http://127.0.0.1:1"}),
        ("/{secret}/ask", {"Origin": "null"}),
        ("/{secret}/ask", {"Origin": None}),
    ],
)
def test_a_wrong_secret_host_or_origin_is_refused(server, path, headers):
    version = json.loads(send(server, "POST", "/{secret}/ask", READ)[1])["version"]
    save = {"do": "save", "chapter": "index.md", "text": "Lost", "version": version}

    assert send(server, "POST", path, save, **headers)[0] == 403
    assert (server.folder / "index.md").read_bytes() == b"# Private\n"


@pytest.mark.parametrize(
    ("path", "status"),
    [("/", 403), ("/studio.js", 403), ("/{secret}/index.md", 404), ("/{secret}/../index.md", 404)],
)
def test_no_file_is_served_but_the_studios_own(server, path, status):
    found, body = send(server, "GET", path)
    assert found == status
    assert server.secret.encode() not in body
