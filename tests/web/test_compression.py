"""gzip streams whose pieces are compressed or stored, and which clients get which."""

import gzip
import random
import zlib

import pytest

from tests.support.batches import BATCH, BEST
from wordrack.web.compression import Gzip, is_local

LOCAL = {"SERVER_PROTOCOL": "HTTP/1.1", "REMOTE_ADDR": "127.0.0.1"}


@pytest.mark.parametrize("seed", range(5))
def test_each_piece_can_be_read_as_it_comes(seed):
    chance, packer, unpacker = random.Random(seed), Gzip(), zlib.decompressobj(31)
    for size in chance.choices([0, 1, 100, 65_535, 65_536, 131_070, 200_000], k=20):
        piece, stored = (chance.choice([b"cat", b"dog"]) * size)[:size], chance.random() < 0.5
        packed = packer.pack(piece, last=False, stored=stored)
        assert unpacker.decompress(packed) == piece
        assert size < 100 or (len(packed) > size) == stored
    assert unpacker.decompress(packer.pack(b"end", last=True, stored=True)) == b"end"
    assert (unpacker.eof, unpacker.unused_data) == (True, b"")


@pytest.mark.parametrize(
    ("environ", "local"),
    [
        ({}, True),
        ({"REMOTE_ADDR": "::1"}, True),
        ({"REMOTE_ADDR": "192.0.2.1"}, False),
        ({"REMOTE_ADDR": ""}, False),
        ({"SERVER_PROTOCOL": "HTTP/1.0"}, False),
        ({"HTTP_X_FORWARDED_FOR": "192.0.2.1"}, False),
    ],
)
def test_only_a_direct_client_on_this_machine_is_local(environ, local):
    assert is_local(LOCAL | environ) is local


def test_a_long_batch_is_gzip_for_every_client_and_compressed_for_a_proxy(server):
    def fetch(**headers):
        with server.call("POST", BATCH, data=f"{BEST}\n" * 100, headers=headers, stream=True) as reply:
            return reply.raw.read()

    plain, direct = fetch(**{"Accept-Encoding": "identity"}), fetch()
    proxied = fetch(**{"X-Request-ID": "as-our-nginx-sends"})
    assert gzip.decompress(direct) == gzip.decompress(proxied) == plain
    assert len(plain) > max(2_000_000, 5 * len(proxied))
