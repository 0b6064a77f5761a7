"""A robots.txt's bytes as rules. Protego matches them; what it reads otherwise than RFC 9309 is put right first."""

import re

from protego import Protego

# RFC 9309 asks a crawler to read at least this much.
PARSED_BYTES = 500 * 1024

_LAST_LINE = re.compile(rb"[\r\n][^\r\n]*\Z")
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_AGENT_LINE = re.compile(r"^[^\S\n]*user[- ]?agent[^\S\n]*:[^\S\n]*([a-z_-]+).*", re.IGNORECASE | re.MULTILINE)


def read_rules(body: bytes, product_token: str) -> Protego:
    if len(body) > PARSED_BYTES:  # half a rule would cover more than the whole one
        body = _LAST_LINE.sub(b"", body[: PARSED_BYTES + 1])
    text = body.decode("utf-8-sig", "surrogateescape").replace("\r", "\n")
    # A path in Shift_JIS must keep its bytes: without them, it would be its parent folder.
    text = _UNDECODED_BYTE.sub(lambda byte: f"%{ord(byte[0]) & 0xFF:02X}", text)

    def name_exactly(line: re.Match[str]) -> str:
        """A version after our token still means us, and a mere beginning of it does not."""
        return f"User-agent: {product_token if line[1].lower() == product_token else 'another'}"

    return Protego.parse(_AGENT_LINE.sub(name_exactly, text))
