class RedraftError(Exception):
    """An expected failure. Its message is for the editor: it names the cause and what to do."""
