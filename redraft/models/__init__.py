"""The one gateway to LiteLLM, and the built-in model."""
