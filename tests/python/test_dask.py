"""A real cluster of worker processes on the loopback address."""

import contextlib
import gzip
import os
import signal
import sys
import time

import pairwarp
import pytest
from harness import needs
from harness.files import (
    HEADER,
    OBJECTS,
    ROWS,
    in_base64,
    invalid,
    table,
    uncompressed,
    verify_files,
)
from pairwarp import Status, _worker
from pairwarp._cli import verdict

distributed, dask_frames, pandas = needs("distributed"), needs("dask.dataframe"), needs("pandas")

pytestmark = pytest.mark.xdist_group("dask")  # So there is one cluster.

STATUSES = [Status.VALID] * 3 + [Status.MISMATCH, Status.VALID]


@pytest.fixture(scope="module")
def client():
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            worker_dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def scheduler(client, monkeypatch):
    monkeypatch.setattr("pairwarp._cli.cluster._PART_BYTES", 2000)
    client.wait_for_workers(2, timeout=60)
    return f"--scheduler={client.scheduler.address}"


def frame(columns=OBJECTS, partitions=2):
    return dask_frames.from_pandas(pandas.DataFrame(columns), partitions)


def statuses(dataframe, **options):
    return pairwarp.dask.verify(dataframe, "ethereum", device="cpu", **options).status.compute()


def test_a_dataframe_gains_two_columns_and_each_worker_keeps_one_verifier(client):
    rows = [*OBJECTS * 4, OBJECTS[0] | {"message": None}, OBJECTS[0] | {"pubkey": "0xzz"}]
    before = frame(rows, partitions=8)
    client.run(lambda: _worker._kept.cache_clear())
    after = pairwarp.dask.verify(before, "ethereum", device="cpu")
    result = after.compute()
    assert result.status.tolist() == STATUSES * 4 + [Status.BAD_ENCODING] * 2
    assert result.valid.tolist() == [status == Status.VALID for status in result.status]
    assert (result.valid.dtype, result.status.dtype) == (bool, "uint8")
    assert after.dtypes.equals(result.dtypes)
    assert result[HEADER].equals(before.compute())
    assert max(client.run(lambda: _worker._kept.cache_info().misses).values()) == 1


@pytest.mark.usefixtures("client")
def test_binary_columns_from_parquet(tmp_path):
    cells = pandas.DataFrame(OBJECTS)[HEADER[1:]].map(bytes.fromhex)
    cells.to_parquet(tmp_path / "rows.parquet")
    assert statuses(dask_frames.read_parquet(tmp_path / "rows.parquet")).tolist() == STATUSES


@pytest.mark.usefixtures("client")
def test_other_columns_text_messages_an_empty_partition_and_a_tag():
    rows = frame([row | {"text": "shared"} for row in OBJECTS], partitions=5)
    rows = rows[rows.name == "row 2"]
    options = {"message_column": "text", "message_encoding": "utf8"}
    assert statuses(rows, **options).to_dict() == {2: Status.VALID}
    assert statuses(rows, **options, dst=b"another").to_dict() == {2: Status.MISMATCH}


@pytest.mark.usefixtures("client")
@pytest.mark.parametrize("scheme", ["evmnet", "eigenlayer"])
def test_signatures_on_bn254(scheme):
    columns = pairwarp.testing.sample(5, scheme)
    columns[1][3, 0] ^= 1
    texts = ([row.tobytes().hex() for row in column] for column in columns)
    rows = frame(dict(zip(HEADER[1:], texts, strict=True)))
    assert pairwarp.dask.verify(rows, scheme, device="cpu").status.compute().tolist() == STATUSES


@pytest.mark.usefixtures("client")
def test_uncompressed_points_in_base64():
    _, key, message, signature = uncompressed(*ROWS[1])
    rows = frame(
        [{"pubkey": in_base64(key), "message": message, "signature": in_base64(signature)}]
    )
    options = {"point_encoding": "base64"}
    assert statuses(rows, **options).tolist() == [Status.BAD_LENGTH]
    assert statuses(rows, **options, allow_uncompressed=True).tolist() == [Status.VALID]


# The message "shared", given as the bytes of its hex, which nobody signed.
HEX_AS_BYTES = [OBJECTS[2] | {"message": OBJECTS[2]["message"].encode()}]


@pytest.mark.parametrize("encoding", ["hex", "base64"])
def test_bytes_that_dask_turned_into_text_are_refused(encoding):
    with pytest.raises(TypeError, match=r"bytes in the column 'message'.*convert-string"):
        statuses(frame(HEX_AS_BYTES).assign(more=1), message_encoding=encoding)


@pytest.mark.usefixtures("client")
@pytest.mark.parametrize(
    "make",
    [
        lambda: frame(HEX_AS_BYTES).persist(),
        lambda: dask_frames.from_map(pandas.DataFrame, [HEX_AS_BYTES]),
        lambda: frame(HEX_AS_BYTES).rename(columns={"message": "m"}),
    ],
)
def test_text_that_may_have_been_bytes_gets_a_warning(make):
    rows = make()
    with pytest.warns(UserWarning, match="may have made its text from bytes"):
        pairwarp.dask.verify(rows, "ethereum", message_column=rows.columns[2])


@pytest.mark.usefixtures("client")
@pytest.mark.filterwarnings("error:.*from bytes")
def test_text_and_bytes_that_are_what_they_seem_get_no_warning(tmp_path):
    assert statuses(frame(HEX_AS_BYTES), message_encoding="utf8").tolist() == [Status.MISMATCH]
    with needs("dask").config.set({"dataframe.convert-string": False}):
        mixed = frame([*HEX_AS_BYTES, OBJECTS[2], OBJECTS[2] | {"message": b"shared"}], 1)
        assert statuses(mixed.persist()).tolist() == [Status.MISMATCH, Status.VALID, Status.VALID]
    (tmp_path / "rows.csv").write_text(table())
    pandas.DataFrame(OBJECTS).to_parquet(tmp_path / "rows.parquet")
    for rows in (
        frame(),
        dask_frames.read_csv(tmp_path / "rows.csv", dtype=str, keep_default_na=False),
        dask_frames.read_parquet(tmp_path / "rows.parquet"),
    ):
        assert statuses(rows).tolist() == STATUSES


@pytest.mark.parametrize(
    ("change", "options", "error", "message"),
    [
        ({}, {"scheme": "bitcoin"}, ValueError, "min-pk-pop"),
        ({}, {"pubkey_column": "key"}, ValueError, "'key'.*'name', 'pubkey'"),
        ({}, {"message_encoding": "latin"}, ValueError, "hex, utf8, base64"),
        ({}, {"point_encoding": "utf8"}, ValueError, "hex, base64"),
        ({"status": "active"}, {}, ValueError, "already a column named 'status'"),
        ({"message": 12}, {}, TypeError, "dtype=str"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_computed(change, options, error, message):
    with pytest.raises(error, match=message):
        pairwarp.dask.verify(frame([OBJECTS[0] | change]), **{"scheme": "ethereum"} | options)


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Relative paths, in a folder that is not the workers'."""
    monkeypatch.chdir(tmp_path)
    # The long blank line puts the rest of the rows in another part.
    rows = [*ROWS * 10, ["short"], [" " * 2**18], ['"two\nlines"', *ROWS[3][1:]], *ROWS * 10]
    (tmp_path / "a.csv").write_text("a title\n" + table(rows=rows))
    (tmp_path / "b.csv.gz").write_bytes(gzip.compress(table().encode()))
    pandas.DataFrame(OBJECTS * 8).to_parquet("c.parquet", row_group_size=16)
    return ["a.csv", "b.csv.gz", "c.parquet"]


def outputs(capsys, *arguments):
    status, found, errors = verify_files(capsys, *arguments, "--report=report.csv")
    with open("report.csv") as report:
        return status, found | {"seconds": None}, errors.splitlines()[:1], report.read()


def test_files_get_the_verdicts_of_one_machine(scheduler, files, capsys):
    alone = outputs(capsys, *files)
    assert (alone[1]["rows"], len(invalid(alone[1]))) == (147, 31)
    assert outputs(capsys, *files, scheduler) == alone


def test_workers_are_given_the_tag(scheduler, files, capsys):
    _, found, errors = verify_files(capsys, files[1], "--dst=ANOTHER", scheduler)
    assert found["valid"] == 0
    assert errors.endswith("4 of the first 5 are with the scheme's own tag\n")


def test_a_worker_killed_midway_loses_no_row_and_repeats_none(
    client, scheduler, files, capsys, monkeypatch, tmp_path
):
    alone, add, stalled = outputs(capsys, *files), verdict.Verdict.add, tmp_path / "stalled"

    def stall_in_the_parquet_file():
        """The first worker to verify some of it says who it is, and waits to be killed."""
        from pairwarp._cli import cluster

        def check_part(path, *arguments, check_part=cluster.check_part):
            for outcome in check_part(path, *arguments):
                if path.endswith(".parquet") and not os.path.lexists(stalled):
                    with contextlib.suppress(FileExistsError):
                        os.symlink(str(os.getpid()), stalled)
                        time.sleep(120)
                yield outcome

        cluster.check_part = check_part

    def add_then_kill(self, *arguments, **options):
        add(self, *arguments, **options)
        deadline = time.monotonic() + 60
        while not stalled.is_symlink() and time.monotonic() < deadline:
            time.sleep(0.05)
        victim = int(os.readlink(stalled))
        if victim in workers:
            workers.remove(victim)
            os.kill(victim, signal.SIGKILL)

    workers = set(client.run(os.getpid).values())
    client.run(stall_in_the_parquet_file)
    monkeypatch.setattr(verdict.Verdict, "add", add_then_kill)
    assert outputs(capsys, *files, scheduler) == alone
    assert len(workers) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.csv absent.csv", "absent.csv: No such file"),
        ("a.csv --pubkey-column=key", "a.csv: no column named 'key'"),
        ("a.csv cut.csv.gz", "cut.csv.gz: the gzip data is truncated"),
        ("a.csv --device=cuda:99", "cuda"),
        ("-", "standard input"),
    ],
)
@pytest.mark.usefixtures("files")
def test_a_workers_error_is_status_2(scheduler, capsys, tmp_path, arguments, message):
    (tmp_path / "cut.csv.gz").write_bytes(gzip.compress((table() + " " * 2**19).encode())[:-4])
    status, found, errors = verify_files(capsys, *arguments.split(), scheduler)
    assert (status, found) == (2, None)
    assert message in errors
    assert "Traceback" not in errors


def test_without_dask_it_says_what_to_install(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, errors = verify_files(capsys, "a.csv", "--scheduler=unused")
    assert (status, "[dask]" in errors) == (2, True)
