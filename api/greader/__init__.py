"""The Google Reader API, which sync clients speak. docs/sync.md says what each call does."""
