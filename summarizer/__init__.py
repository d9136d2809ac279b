"""Lexical chains and keywords."""
