"""The Google Reader API, which sync clients speak. docs/readers/sync.md says what each call does.

`urls` is the way in, and leads to the endpoints in `account`, `subscription_list`, `contents`, `marking`,
`subscribing` and `arranging`. Behind them, `calls` and `names` parse the request, `library`, `labels` and
`streams` select articles, and `items` formats them. `filing` decides where an app gets each article,
`deliveries` remembers what was sent, and `counting` counts what is unread.
"""
