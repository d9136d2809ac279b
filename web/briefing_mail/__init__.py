"""The briefing by mail: when it is due, what it says, and sending it once."""
