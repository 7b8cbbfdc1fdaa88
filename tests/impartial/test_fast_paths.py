"""The `fast.` claims see faults in the fast paths, and say truly what they ran."""

import inspect
import textwrap
from dataclasses import replace

import pytest
from gamecheck.theorems.selfchecks import fast_paths
from support import QUICK, record_of

from gamecheck.checking.domains import fast_paths as fast_path_domains
from gamecheck.fast import chomp_sieve, chomp_values, kernels, memory, octal, subtraction
from gamecheck.games.impartial import LimitError

# By name, because the plugin would run a claim that this module held, and test_claims.py does that.
CHOMP, OCTAL = "chomp_outcomes", "rare_values"


def enumerated(name):
    return record_of(getattr(fast_paths, name), replace(QUICK, methods=("enumeration",)))


@pytest.fixture
def without_numba(monkeypatch):
    monkeypatch.setattr(fast_paths, "is_installed", lambda extra: False)
    monkeypatch.setattr(fast_path_domains, "is_installed", lambda extra: False)
    monkeypatch.setattr(kernels, "can_compile", lambda: False)


def with_fault(function, right, wrong):
    source = textwrap.dedent(inspect.getsource(function))
    assert source.count(right) == 1
    names = dict(function.__globals__)
    exec(source.replace(right, wrong), names)
    return names[function.__name__]


FAULTS = {
    "runs of bits that cross a word": (
        *(CHOMP, chomp_sieve, "_sift"),
        *(" | reached[(source >> 5) + 1] << 32", ""),
    ),
    "marks that cross a word": (CHOMP, chomp_sieve, "_sift", "carry >> 32 & _WORD | ", ""),
    "blocks that start anew": (CHOMP, chomp_sieve, "_sift", "+ word] = 0", "+ word] &= -2"),
    "going on after a chunk": (
        *(CHOMP, chomp_sieve, "_sift"),
        *("return steps, rank, depth", "return steps, rank + 1, depth"),
    ),
    "misère play": (CHOMP, chomp_sieve.Sieve, "__init__", "0b11", "0b01"),
    "Chomp's values": (
        *("chomp_values", chomp_values.ChompValues, "_fill"),
        *("by_row[row] | least_absent", "least_absent"),
    ),
    "splits with a rare part": (OCTAL, octal, "_extend", "range(usable)", "range(usable // 2)"),
    "splits of two common parts": (OCTAL, octal, "_extend", "if is_common[value] or", "if mask or"),
    "splits past the first look": (OCTAL, octal, "_extend", "2 * first > heap", "first > 1"),
    "a mask that replaces another": (
        *(OCTAL, octal.OctalValues, "_choose_mask"),
        *("if best != self._mask:", "if not (best and self._mask):"),
    ),
    "values over a byte": (OCTAL, octal, "_extend", "[heap] = value", "[heap] = value % 256"),
    "misère subtraction": (
        *("subtraction_values", subtraction.SubtractionValues, "advance"),
        *("int(self._misere)", "0"),
    ),
}


@pytest.mark.usefixtures("without_numba")
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_refuted(monkeypatch, fault):
    claim, owner, name, right, wrong = FAULTS[fault]
    monkeypatch.setattr(owner, name, with_fault(getattr(owner, name), right, wrong))
    assert enumerated(claim).status == "refuted"


@pytest.mark.parametrize("fault", ["marks that cross a word", "splits of two common parts"])
def test_a_fault_in_the_compiled_kernel_alone_is_refuted(monkeypatch, fault):
    claim, owner, name, right, wrong = FAULTS[fault]
    faulty = with_fault(getattr(owner, name), right, wrong)
    monkeypatch.setattr(fast_paths, "is_installed", lambda extra: True)
    monkeypatch.setattr(kernels, "compiled", lambda kernel: faulty)
    assert "the compiled kernel" in enumerated(claim).counterexample.reason


@pytest.mark.usefixtures("without_numba")
@pytest.mark.parametrize("claim", [CHOMP, OCTAL])
def test_without_numba_the_scope_says_so(claim):
    checks = getattr(fast_paths, claim).checks
    assert all(check.plan(QUICK).endswith("; uncompiled only") for check in checks)


def test_numba_that_is_turned_off_passes_for_no_compiled_check(monkeypatch):
    monkeypatch.setattr(pytest.importorskip("numba").config, "DISABLE_JIT", 1)
    monkeypatch.setattr(kernels, "can_compile", kernels.can_compile.__wrapped__)
    monkeypatch.setattr(kernels, "compiled", kernels.compiled.__wrapped__)
    assert enumerated(CHOMP).status == "error"


def test_a_kernel_compiles_where_nothing_can_be_cached():
    pytest.importorskip("numba")
    names = {}
    exec("def kernel(steps): return steps, 7", names)  # numba has no place to cache this
    assert kernels.Runner(names["kernel"], kernels.Pace(compiled=True)).run_chunk() == [7]


@pytest.mark.usefixtures("without_numba")
def test_a_long_job_says_early_what_to_install_and_can_be_stopped(monkeypatch, capsys):
    def interrupt(done, total, label):
        assert 0 < done < total == 40_116_600
        raise KeyboardInterrupt

    kernels._recommend_the_extra.cache_clear()
    monkeypatch.setattr(kernels, "install_line", lambda extra: f"install {extra}")
    with pytest.raises(KeyboardInterrupt):
        chomp_sieve.Sieve((14,) * 14, misere=False, pace=kernels.Pace(chunk=99), progress=interrupt)
    assert capsys.readouterr().err.endswith("Run: install fast\n")


def test_ranks_beyond_64_bits_are_refused():
    with pytest.raises(LimitError, match="GB of memory"):
        chomp_sieve.Sieve((40,) * 40, misere=False)


@pytest.mark.parametrize(
    ("membership", "group", "files"),
    [
        ("0::/a/b", "a", ("memory.max", "memory.current", "inactive_file")),
        ("0::/", "", ("memory.max", "memory.current", "inactive_file")),
        (
            "5:cpu:/x\n4:memory:/docker/c",
            "memory",
            ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
        ),
    ],
)
def test_free_memory_respects_a_container(membership, group, files, tmp_path, monkeypatch):
    (tmp_path / "cgroup").write_text(membership)
    monkeypatch.setattr(memory, "_MEMBERSHIP", tmp_path / "cgroup")
    monkeypatch.setattr(memory, "_GROUPS", tmp_path)
    (folder := tmp_path / group).mkdir(exist_ok=True)
    (folder / files[1]).write_text("300000000\n")
    (folder / "memory.stat").write_text(f"anon 1\n{files[2]} 100000000\n")
    (folder / files[0]).write_text("max\n")
    memory.require_memory(200_000_000, "It")
    (folder / files[0]).write_text("300000000\n")
    with pytest.raises(LimitError, match=r"needs 0\.2 GB of memory, and 0\.1 GB is free"):
        memory.require_memory(200_000_000, "It")
