"""Just enough of the protobuf wire format to read and extend an ONNX file with no library."""

from collections.abc import Iterator

_FIXED_LENGTHS = {1: 8, 5: 4}


def _read_number(data: memoryview, at: int) -> tuple[int, int]:
    number = 0
    for index in range(10):
        number |= (data[at + index] & 0x7F) << 7 * index
        if data[at + index] < 0x80:
            return number, at + index + 1
    raise ValueError


def fields(data: memoryview) -> Iterator[tuple[int, memoryview]]:
    """A message's numbered byte strings, not its numbers. Raises ValueError or IndexError."""
    at = 0
    while at < len(data):
        tag, at = _read_number(data, at)
        # Other readers would drop the high bits of a longer tag, and see another field than we do.
        if tag >> 32 or tag & 7 not in (0, 2, *_FIXED_LENGTHS):
            raise ValueError
        if tag & 7 in _FIXED_LENGTHS:
            at += _FIXED_LENGTHS[tag & 7]
            continue
        length, at = _read_number(data, at)
        if tag & 7 == 2:
            if at + length > len(data):
                raise ValueError
            yield tag >> 3, data[at : at + length]
            at += length


def field(number: int, content: bytes) -> bytes:
    head, length = bytearray([number << 3 | 2]), len(content)
    while length >= 0x80:
        head.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes([*head, length]) + content
