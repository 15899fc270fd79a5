"""What the server answers, one subject a file. Only `verbs` is public; the rest serve the page."""
