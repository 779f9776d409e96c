"""Redis, the one system of record: records, the one write path, and the embedded server."""
