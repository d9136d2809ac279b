"""Readers, invitations and sign-in limits."""
