import pytest

from life3d.jobs import Progress, as_part, finish
from life3d.pacer import Pacer, run_for


def counting(log):
    try:
        for done in range(4):
            yield Progress(done / 4)
        return "all"
    finally:
        log.append("closed")


def test_a_job_reports_on_its_way_to_a_result():
    log = []
    assert finish(counting(log), lambda progress: log.append(progress.share)) == "all"
    assert log == [0, 0.25, 0.5, 0.75, "closed"]


def test_a_report_that_raises_closes_the_job():
    log = []
    job = counting(log)
    with pytest.raises(ZeroDivisionError):
        finish(job, lambda progress: 1 / progress.share)
    assert log == ["closed"]


def test_a_part_tells_its_share_of_the_whole():
    log = []
    assert finish(as_part(counting([]), 1, 2), lambda progress: log.append(progress.share)) == "all"
    assert log == [0.5, 0.625, 0.75, 0.875]


def test_a_job_that_is_run_for_a_while_can_go_on_later():
    job, clock = counting([]), iter(range(100)).__next__
    assert not run_for(job, 2, clock)
    assert run_for(job, 2, clock)


def test_batches_follow_the_speed_of_the_machine():
    now = 0.0
    pacer = Pacer(0.1, lambda: now)
    for cost, expected in ((0.001, 64), (0.01, 8), (1, 1)):
        for _ in range(10):
            with pacer.timing(pacer.batch):
                now += cost * pacer.batch
        assert pacer.batch == expected


def test_a_short_last_batch_says_nothing_of_the_speed():
    pacer = Pacer(0.1, least=8)
    pacer.note(3, 0)
    assert pacer.batch == 8
