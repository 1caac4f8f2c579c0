import os
from contextlib import closing

from sangar.core.pools import Processes, results


def square(number):
    if number == 3:
        os._exit(1)
    return number * number


def test_a_task_that_kills_its_worker_costs_no_other_its_result():
    with closing(Processes(2)) as pool:
        assert sorted(results(pool, square, range(7), fatal=lambda number: -number)) == [-3, 0, 1, 4, 16, 25, 36]
