"""The desk, whatever the channel: events come in through the inbox, rules turn them into changes, and notices
leave through the outbox. `desk.build_desk` wires it, and `rules.apply` says which rule takes which event.
"""
