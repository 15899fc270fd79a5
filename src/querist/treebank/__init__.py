"""Growing a treebank of questions: parse, correct, accept, retrain, and again."""
