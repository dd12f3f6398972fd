from life3d.app.event_loop import EventLoop
from life3d.app.job_queue import JobQueue
from life3d.jobs import Progress


class Bench:
    """Each step of a job takes a second, so the loop gives each turn a single step."""

    def __init__(self):
        self.now, self.log = 0.0, []
        self.loop = EventLoop(lambda: self.now)
        self.queue = JobQueue(self.loop)

    def job(self, name):
        try:
            for step in range(3):
                self.now += 1
                yield Progress(step / 3)
            return name
        finally:
            self.log.append(f"{name} stops")

    def run(self, turns=50):
        for _turn in range(turns):
            self.loop.turn()


def test_added_jobs_all_end_in_order():
    bench = Bench()
    for name in "ab":
        bench.queue.add(bench.job(name), bench.log.append)
    bench.run()
    assert bench.log == ["a stops", "a", "b stops", "b"]


def test_a_replaced_job_stops_and_gives_no_result():
    bench = Bench()
    bench.queue.add(bench.job("a"), bench.log.append)
    bench.run(1)
    assert bench.queue.is_busy and bench.log == []
    bench.queue.replace(bench.job("b"), bench.log.append)
    bench.run()
    assert bench.log == ["a stops", "b stops", "b"] and not bench.queue.is_busy


def test_the_end_of_a_job_can_be_put_off_and_tried_again():
    bench, endings = Bench(), []
    queue = JobQueue(bench.loop, endings.append)
    queue.add(bench.job("a"), bench.log.append)
    bench.run()
    queue.add(bench.job("b"), bench.log.append)
    for _attempt in range(2):
        endings[0]()
    assert bench.log == ["a stops", "a", "a"] and queue.is_busy
