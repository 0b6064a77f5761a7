"""Running unattended. A round is `claim_due` and `crawl_batch` until nothing is due, and then `finish_round`."""
