"""Sentences, words, tags and thesauri. No Django."""
