"""Pages drawn by script, rendered in Chromium. Only `on_demand` can be imported without the extra `browser`."""
