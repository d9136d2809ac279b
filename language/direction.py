"""Which way a language is written."""

RIGHT_TO_LEFT = {"ar", "ary", "arz", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"}


def is_right_to_left(lang: str) -> bool:
    return lang.lower().partition("-")[0] in RIGHT_TO_LEFT
