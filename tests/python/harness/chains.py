"""Deposits and beacons, made from their specifications and signed with arkworks."""

from hashlib import sha256

from pairwarp import Status

from .arkworks import Signer
from .signatures import tag

VALIDATORS = Signer("min-pk-pop")

FORK_VERSIONS = {
    "mainnet": "00000000",
    "sepolia": "90000069",
    "holesky": "01017000",
    "hoodi": "10000910",
    "ephemery": "1000101b",
    "goerli": "00001020",
    "gnosis": "00000064",
    "chiado": "0000006f",
}
DRAND_SCHEMES = {
    "pedersen-bls-chained": Signer("min-pk-basic"),
    "pedersen-bls-unchained": Signer("min-pk-basic"),
    "bls-unchained-g1-rfc9380": Signer("min-sig-basic"),
    "bls-unchained-on-g1": Signer("min-sig-basic", dst=tag("verify", "min-pk-basic")),
}


def merkleize(data):
    size = 32
    while size < len(data):
        size *= 2
    data = data.ljust(size, b"\0")
    if size == 32:
        return data
    return sha256(merkleize(data[: size // 2]) + merkleize(data[size // 2 :])).digest()


def container_root(*fields):
    return merkleize(b"".join(map(merkleize, fields)))


def deposit(secret, network="mainnet", amount=32 * 10**9, credentials=None):
    version = FORK_VERSIONS.get(network, network)
    pubkey = VALIDATORS.key(secret)
    credentials = bytes.fromhex(credentials) if credentials else b"\0" + sha256(pubkey).digest()[1:]
    message = pubkey, credentials, amount.to_bytes(8, "little")
    domain = b"\3\0\0\0" + container_root(bytes.fromhex(version), bytes(32))[:28]
    signature = VALIDATORS.sign((secret, container_root(container_root(*message), domain)))
    return {
        "pubkey": pubkey.hex(),
        "withdrawal_credentials": credentials.hex(),
        "amount": amount,
        "signature": signature.hex(),
        "deposit_message_root": container_root(*message).hex(),
        "deposit_data_root": container_root(*message, signature).hex(),
        "fork_version": version,
        "network_name": network,
    }


class Chain:
    def __init__(self, scheme="pedersen-bls-chained", secret=0x5EC2E7):
        self._signer = DRAND_SCHEMES[scheme]
        self._secret, self._chained = secret, scheme == "pedersen-bls-chained"
        self.info = {"public_key": self._signer.key(secret).hex(), "schemeID": scheme}

    def beacon(self, number, previous=""):
        message = sha256(bytes.fromhex(previous) + number.to_bytes(8, "big")).digest()
        signature = self._signer.sign((self._secret, message))
        link = {"previous_signature": previous} if self._chained else {}
        randomness = sha256(signature).hexdigest()
        return {"round": number, "randomness": randomness, "signature": signature.hex(), **link}

    def history(self, rounds, start=1, previous="5e" * 32):
        beacons = []
        for number in range(start, start + rounds):
            beacons.append(self.beacon(number, previous if self._chained else ""))
            previous = beacons[-1]["signature"]
        return beacons


def without(record, *names):
    return {name: value for name, value in record.items() if name not in names}


def verdicts(result):
    """Each row's status, with the field that its reason names, if any."""
    return [
        " ".join([Status(status).name, *result.reason(i).split(": ")[:-1]])
        for i, status in enumerate(result.status)
    ]
