"""What the desk knows: answers and documents in Redis, the indexes over them, and the decision on a question.

`base.Knowledge` is the way in.
"""
