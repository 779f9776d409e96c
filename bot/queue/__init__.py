"""The durable inbox and outbox, on one queue mechanism: a leased lane for each chat."""
