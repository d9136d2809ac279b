"""An edition of invented news, served on loopback so that it goes through the real pipeline."""
