"""Keys and signatures from arkworks, for secret keys that are small integers."""

from functools import cache

from . import needs
from .signatures import tag

ark = needs("py_arkworks_bls12381")


def _times(point, k):
    multiple = point * ark.Scalar(abs(k))
    return -multiple if k < 0 else multiple


@cache
def _hashed(group, text, dst):
    return group.hash_to_curve(text, dst)


class Signer:
    def __init__(self, scheme, dst=None):
        self.scheme, self._dst = scheme, dst or tag("verify", scheme)
        groups = ark.G1Point, ark.G2Point
        self._keys, self._signatures = groups if "min-pk" in scheme else groups[::-1]

    def key(self, secret):
        return bytes(_times(self._keys(), secret).to_compressed_bytes())

    def keys(self, secrets):
        return [self.key(secret) for secret in secrets]

    def sign(self, *statements):
        """The aggregate of a signature for each (secret, message)."""
        total = self._signatures.identity()
        for secret, message in statements:
            text = self.key(secret) + message if self.scheme.endswith("aug") else message
            total += _times(_hashed(self._signatures, text, self._dst), secret)
        return bytes(total.to_compressed_bytes())

    def prove(self, secret):
        point = _hashed(self._signatures, self.key(secret), tag("pop_verify", self.scheme))
        return bytes(_times(point, secret).to_compressed_bytes())
