"""Search: an appendable index of terms and vectors, and the follower that keeps it in step with Redis."""
