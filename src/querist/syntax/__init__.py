"""Trees, the parser, f-structures and traces: what a question says and where its answer belongs."""
