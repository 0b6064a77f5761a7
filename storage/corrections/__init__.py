"""The editor's last word. It is stored apart (`tables`); `storage.merging` heeds it in `bonds` and `overlay`."""
