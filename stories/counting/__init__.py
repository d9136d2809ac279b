"""Unread counts."""
