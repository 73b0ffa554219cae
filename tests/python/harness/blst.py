"""The verdicts of blst, through blspy, on one row at a time."""

from functools import cache

from . import needs

blspy = needs("blspy")
G1, G2 = blspy.G1Element, blspy.G2Element

PEERS = {
    "min-pk-basic": blspy.BasicSchemeMPL,
    "min-pk-aug": blspy.AugSchemeMPL,
    "min-pk-pop": blspy.PopSchemeMPL,
}


@cache
def blspy_accepts(scheme, call, keys, messages, signature):
    """`keys` and `messages` are tuples, whatever the call."""
    try:
        points, signature = list(map(G1.from_bytes, keys)), G2.from_bytes(signature)
    except (ValueError, RuntimeError):
        return False
    # blspy leaves these refusals of the draft's to its caller.
    if not points or G1() in points:
        return False
    if call in ("verify", "pop_verify"):
        return getattr(PEERS[scheme], call)(*points, *messages, signature)
    if call == "aggregate_verify":
        return PEERS[scheme].aggregate_verify(points, list(messages), signature)
    peer = PEERS[scheme].fast_aggregate_verify
    return sum(points, G1()) != G1() and peer(points, messages[0], signature)
