"""A pool of processes ends, whatever its workers are doing."""

import multiprocessing
import time
from itertools import repeat

import pytest
from pool_jobs import LARGE, die_while_sending, unsendable

from oneply.engines.errors import WorkerError
from oneply.engines.jobs.pool import process_pool


@pytest.fixture(autouse=True)
def no_worker_is_left():
    before = set(multiprocessing.active_children())
    yield
    assert set(multiprocessing.active_children()) <= before


def test_a_worker_that_dies_in_the_middle_of_a_result():
    with pytest.raises(WorkerError, match="killed"), process_pool(2) as pool:
        list(pool.run(die_while_sending, [LARGE] * 2))


@pytest.mark.parametrize(("work", "job"), [(bytes, LARGE), (time.sleep, 3600)])
def test_leaving_while_the_workers_are_busy(work, job):
    with pytest.raises(KeyboardInterrupt), process_pool(2) as pool:
        next(pool.run(work, [0, *repeat(job, 9)], in_order=True))
        raise KeyboardInterrupt


def test_a_job_s_error_comes_back_and_the_worker_goes_on():
    with process_pool(1) as pool:
        with pytest.raises(FileNotFoundError, match="no such file"):
            list(pool.run(open, ["no such file"]))
        with pytest.raises(TypeError, match="pickle"):
            list(pool.run(unsendable, [0]))
        assert list(pool.run(abs, range(-3, 0), in_order=True)) == [3, 2, 1]
