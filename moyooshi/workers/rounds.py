"""Rounds whose batches go through the queue."""

from datetime import datetime
from functools import partial

from moyooshi.operating.claiming import claim_due, count_due
from moyooshi.operating.patience import patiently
from moyooshi.operating.rounds import Rounds
from moyooshi.workers.queue import Queue

# A worker with nothing to claim looks this often whether the others have finished, or died.
_IDLE_SECONDS = 2.0


class SharedRounds(Rounds):
    def crawl_due(self, round_at: datetime) -> None:
        """Ends only when no worker has a site left, so that the feeds which follow are of the whole round."""
        queue = patiently(partial(Queue, self.database, self.crawl), self.stop)
        while not self.stop.is_set() and patiently(partial(self._take_turn, queue, round_at), self.stop):
            pass

    def _take_turn(self, queue: Queue, round_at: datetime) -> bool:
        """A worker claims only when it is free, so no lease runs out in the queue. False once the round is done."""
        claim = claim_due(self.database, self.config, round_at)
        queue.work(claim)
        is_unfinished = count_due(self.database, round_at) > 0
        if is_unfinished and not claim:
            self.stop.wait(_IDLE_SECONDS)
        return is_unfinished
