"""Importing this raises ImportError on a processor that is too old for this build."""
