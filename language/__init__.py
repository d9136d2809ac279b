"""Natural-language processing, with no Django in it.

`document.tokenise` is the way in: it turns an article into `sentences` of `tokens`, using the language's
module in `tokenisers`. `names` and `phrases` read those tokens, `vagueness` tells the phrases that name no
subject, and `thesauri` relate words by meaning. `terms` and `search_words` reduce typed text for matching;
`word_forms` adds inflections and compounds, `spellings` hyphens and prefixes, and `unspaced` finds
the words of a query without spaces.
`detection` tells a text's language with the model in `identifier`, and `embeddings` turns text into vectors.
"""

import os

# The embedding model's libraries report to their makers unless told not to, and read this as they load.
os.environ.update(
    ORT_DISABLE_TELEMETRY="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    HF_HUB_DISABLE_IMPLICIT_TOKEN="1",
    HF_HUB_DISABLE_XET="1",  # a second downloader, with telemetry and logs of its own
)
