"""What the 2018 paper's networks share: words, word vectors, layers and stored weights.

The systems themselves stand beside the defaults, in `phrases` and `questions`. All of them need
the `paper` extra.
"""
