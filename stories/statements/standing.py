"""Judges from its wording whether a sentence can be shown away from its article, and whether it is news.

The patterns are model-written. A language without one goes by punctuation and stop words alone.
"""

import re

from language.document import Sentence
from language.tokens import Tag
from stories.statements.packing import Form, Voice
from summarizer.summaries.cue_words import LEANING
from summarizer.summaries.prose import leans_back

LONGEST_WITHOUT_COMMA = 250  # characters; a longer lead is two texts run together


def _patterns(**by_language: str) -> dict[str, re.Pattern[str]]:
    return {lang: re.compile(pattern) for lang, pattern in by_language.items()}


_QUOTATION_MARK = re.compile("""["“„«「'‘]""")
_QUOTATION = re.compile(r"""["“„«「][^"“”„«»「」]*["”“»」]|(?<!\w)['‘].*?\S['’](?!\w)""")
# Openings that seem to point back, but stand alone:
# a quotation with its speaker's name, or a connective before a subject of its own.
_STANDS_ANYWAY = re.compile(
    r"""["“].*[,?!]["”] (?:said )?(?!He |She |They )[A-Z]"""
    r"|Meanwhile,? (?:the (?!two|pair|same|latter)|an? |[A-Z][a-z])"
)
# A standfirst with the lead run on: "Ministers face questions over ... the delay Ada Lind has resigned".
_JOINED_LEAD = re.compile(
    r"[^.]{45,170} (?!said|says|told|that|which|after|when|where|while|because|before|since|with|from|about"
    r"|against)(?:[a-z]{2,}['’]? (?<! of )(?<! to )(?<! in )(?<! by )(?<! at )(?<! on )(?<! as )(?<! if )"
    r"(?<! and )(?<! the )(?<! for )(?<! but )(?<! how )"
    r"(?:The \w+|An? [A-Z]\w+|[A-Z]\w+ [a-z]+ing the|(?:[A-Z][\w’'-]+ ){1,3}(?:has|have|is|are|will|was|were)"
    r"|[A-Z]\w+ [A-Z]\w+, the)|[A-Z]\w+ An? [a-z]+ of) .{60}"
)
# The same, where a new sentence plainly begins: a title would go on in capitals.
_RUN_ON = re.compile(
    r"[\w’'] (?:The|An|Today,|When|After) [a-z]"
    r"|\b[a-z]+ (?:Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten|Dozens|Hundreds|Thousands|At|More) [a-z]"
)
_LONE_CAPITAL = re.compile(r"\b[a-z]{5,} ([A-Z][a-z]{3,}) [a-z]")
# It ends in an abbreviation, where it may have been cut, or has an entity that the feed escaped twice.
_DAMAGED = re.compile(r"(?:\.\w|\bproc|\btys)\.$|&#?\w{2,6};")
_PRONOUN = re.compile(r"\b(?:he|she|they|his|her|him|their|them)\b")
# Words anywhere in a sentence that refer to an earlier one.
_POINTS_BACK = _patterns(
    en=r"\b(?:however|though,|similar|them|instead[,.]|the (?:latter|former,)|these|added(?: that|[:,.])"
    r"|, too\b|that (?:figure|number|time|period|day|year)|made the (?:comments|remarks)"
    r"|this(?! (?:week|month|year|morning|afternoon|evening|season|summer|winter|spring|autumn|fall|\w+day)))"
    r"|^(?:the (?:\w+ )?(?:move|comments?|remarks?|news|announcement|decision|statement|figures?|change|idea)"
    r"|elsewhere|in (?:its|their|an example)|the latest|already|under|\w+ (?:\w+ )?also|additionally|take"
    r"|now|again|one|some|many|most|all|each|among|there|plus|even|not|no|like|as such)\b(?! \w+ (?:people"
    r"|of))",
    pl=r"^(?:t[aoe]|ten|tym|tak\w*|jego|jej|ich|on[aie]?|ale|a|i|z kolei|chodzi|wcześniej|teraz|tam"
    r"|tymczasem|jak doda\w+|jak \w+ł[ao]?(?=,)|powodem|w efekcie|jak się okaz\w+)\b"
    r"|\b(?:jednak|natomiast|bowiem|też|również|także|doda[łl]\w*|t(?:ej|ego|ym|ych) (?!roku|tygodni))",
    de=r"^(?:er|sie|es|dies\w*|das (?:ist|war|sei)|da[bfmrz]\w+|doch|aber|auch|zudem|und|dort|sein\w*"
    r"|ihr\w*)\b",
    fr=r"^(?:ils?|elles?|ce\w{0,3}|c['’]|mais|et|or|s[ao]n?|ses|leurs?)\b",
    es=r"^(?:él|ella|ellos|es[toa]\w{0,2}|pero|y|además|sin embargo|sus?|también|así)\b",
)
# What a source says about itself, its writers, its readers or its wares.
_ABOUT_THE_SOURCE = _patterns(
    en=r"\b(?:is an? (?:\w+ ){0,3}(?:reporter|writer|correspondent|columnist|editor|journalist)"
    r" (?:for|at|with|based|who|cover)|can be reached|(?:follow|email|contact) (?:him|her|them|us)"
    r"|(?:this|the) (?:story|article|report|post) (?:was|has been|will be|first|originally)"
    r"|(?:developing|breaking news) story|earlier version of th|may not be (?:published|reproduced)"
    r"|request(?:s)? for comment|(?:reached|contacted) for comment|reached out to|joins? (?:us|the show)"
    r"|good (?:morning|afternoon|evening)|live ?(?:updates|blog|coverage)|today['’]s (?:show|episode)"
    r"|here(?:['’]s| is| are)|(?:\d+(?:%| percent)|[$£€][\d.,]+) off|on sale (?:for|at|now)|(?:promo"
    r"|discount|coupon) code|best deals?|(?:is|are) (?:seen|pictured|shown|displayed)|(?:speaks"
    r"|talks) (?:with|to|during|at)|this undated|handout (?:picture|photo)|poses (?:for|with|in))\b"
    r"|^(?:follow|watch|listen|see|get|grab|save|shop"
    r"|buy|discover|enjoy)\b",
    pl=r"\b(?:zaprasza\w+|sprawdź\w*|zobacz\w*|czytaj|relacj\w+ na żywo|w artykule|oto|poniżej|w promocji)\b",
)
# The writer's own voice: the first and second person, and words of opinion.
_COMMENT = _patterns(
    en=r"\b(?:i|me|my|we|our|you|your|let['’]s|perhaps|maybe|of course|surely|frankly|pretty|really|seems?"
    r"|indeed|simply|actually|apparently|obviously|arguably|supposedly|so-called|sure)\b|^(?:it|there"
    r"|that)['’]s|n['’]t (?:he|she|it|they)\.|\b(?:finally|stubbornly|anything to go by)\b",
    pl=r"\b(?:\w{3,}(?:[aei]my|[lł]iśmy|[ae]sz|[ai]cie(?= się))|nasz\w*|twoj\w*|chcę|uważam|warto|chyba"
    r"|niestety)\b",
    de=r"\b(?:ich|wir|unser\w*)\b",
    fr=r"\b(?:je|nous|vous|notre|votre)\b",
    ja="しよう|だろう|ましょう|ください|ちゃ",
    ru=r"\b(?:я|мы|вы|наш\w*|ваш\w*)\b",
)
# Headlines of explainers, columns, lists and live pages, which promise news and do not tell it.
_TEASING = _patterns(
    en=r"^(?:how|why|what|who|when|where|which|inside|meet|the|an?|\d+ \w+s|\w+ing (?:the|an?))\b"
    r"|\b(?:live|latest|watch|video|photos|pictures|opinion|analysis|review|explained|explainer|takeaways"
    r"|everything|what to|how to|things|best|deals|podcast|could|morning report|newsletter|this|these"
    r"|briefing|at a glance|key events"
    r"|today['’]s|today(?= [-–:])|vs?)\b",
    pl=r"^(?:jak|co|kto|czy|dlaczego|kiedy|gdzie|ile)\b|\b(?:na żywo|relacja|wideo|zdjęcia|opinia"
    r"|najważniejsze|t[ae]n?|to|tak\w*)\b",
)
# A named source or a time, as a report of an event has.
_REPORTING = _patterns(
    en=r"\b(?:said|says|told|announced|confirmed|reported|according to|(?:mon|tues|wednes|thurs|fri|satur"
    r"|sun)day|today|tonight|yesterday|overnight|ha(?:s|ve) (?:now |been )?\w+ed)\b",
    pl=r"\b(?:(?:po)?inform\w+|(?:powiedzia|przekaza|ogłosi|poda|oświadczy|zapowiedzia|potwierdzi)[łl]\w*"
    r"|podaje|według|wynika|we? (?:poniedziałek|wtorek|środę|czwartek|piątek|sobotę|niedzielę))\b",
    ru=r"\b(?:(?:заяви|сообщи|объяви|рассказа|подтверди)л\w*|сообщает\w*|по данным)\b",
    de=r"\b(?:sagte|teilte|erklärte|laut|\w+tag|mittwoch)\b",
    fr=r"\b(?:annoncé|déclaré|indiqué|selon|\w{3,6}di|dimanche)\b",
    es=r"\b(?:dijo|anunci\w+|inform\w+|según|lunes|martes|miércoles|jueves|viernes|sábado|domingo)\b",
    zh="表示|宣布|据|称|[昨今][天日]",
    ja="発表|明らかに|によると|述べ",
    ar="قال|[أا]علن|[أا]كد|بحسب",
)
_BACKGROUND = _patterns(
    en=r"\b(?:(?:in|since|from|until) (?:\w+ )?(?:19|20)\d\d|last year|(?:years?|months|decades?) (?:ago"
    r"|earlier)|previously|regularly|follows|ha[sd] long|comes? (?:after|amid|as|days|just)|came (?:after"
    r"|amid|as)|was born|had been|on (?:\w+\.? \d\d?,|\d\d? \w+) (?:19|20)\d\d)\b",
    pl=r"\b(?:przypomnijmy|lat temu|w (?:19|20)\d\d r)",
)
_STATE = re.compile(r"\b(?:is|are|can|could|may|might|would|should|remains?|means?|offers?)\b")
_HAPPENING = re.compile(
    r"\b(?:\w{2,}ed|was|were|will|now|(?:is|are) (?:\w+ )?(?:\w+ing|to|expected|unlikely|likely|due|set"
    r"|dead|safe|under way)|won|lost|beat|took|gave|made|found|left|fell|rose|began|broke|struck|hit|shot"
    r"|sank|ran|met|held|sent|sold|paid|quit|fled|went|became|brought|caught|cut|drew|led|put|saw|shut"
    r"|spoke|threw|withdrew|wrote)\b"
)


def form_of(sentence: Sentence, lang: str, before: str) -> Form:
    """How fit a sentence of prose is to be shown alone. `before` is the one before it, if any."""
    text, own, is_first = sentence.text, _own_words(sentence.text), not before
    if _has(_ABOUT_THE_SOURCE, lang, own) or (lang == "en" and is_first and _is_joined(text)):
        return Form.HIDDEN
    if (
        text[-1] in "?？؟!！"
        or _DAMAGED.search(text, 0 if "&" in text else len(text) - 6)
        or (_DAMAGED.search(before[-6:]) and sentence.tokens[0].is_content)
    ):
        return Form.ROUGH
    if lang == "en" and _STANDS_ANYWAY.match(text):
        return Form.WHOLE
    if lang in LEANING and leans_back(sentence, lang):
        return Form.LEANING
    if is_first:
        return Form.WHOLE
    if lang not in LEANING and lang not in _POINTS_BACK:
        return Form.LEANING if leans_back(sentence, lang) else Form.WHOLE
    is_only_quoted = len(own.split()) < 2 and len(own) < len(text) / 4
    leans = is_only_quoted or _has(_POINTS_BACK, lang, own) or (lang == "en" and _has_loose_pronoun(sentence))
    return Form.LEANING if leans else Form.WHOLE


def voice_of(text: str, lang: str) -> Voice:
    own = _own_words(text)
    if own.endswith(("?", "？", "؟")) or _has(_COMMENT, lang, own):
        return Voice.COMMENT
    if _has(_BACKGROUND, lang, own):
        return Voice.BACKGROUND
    if _has(_REPORTING, lang, own):
        return Voice.REPORT
    return Voice.BACKGROUND if lang == "en" and _is_timeless(own) else Voice.PLAIN


def voice_of_headline(title: str, lang: str) -> Voice:
    """A headline that does not simply state something is a comment."""
    own = _own_words(title)
    teases = re.search(r"[?？؟!！|…\[]|\.\.\.", own) or _has(_TEASING, lang, own.strip())
    if teases or _has(_ABOUT_THE_SOURCE, lang, own) or _has(_COMMENT, lang, own):
        return Voice.COMMENT
    return Voice.PLAIN


def _is_joined(lead: str) -> bool:
    is_breathless = len(lead) > LONGEST_WITHOUT_COMMA and "," not in lead
    # A word that is also there in lower case is no name, so its capital begins a sentence.
    starts_anew = any(f" {word.lower()} " in lead for word in _LONE_CAPITAL.findall(lead))
    return is_breathless or starts_anew or bool(_RUN_ON.search(lead) or _JOINED_LEAD.match(lead))


def _is_timeless(own: str) -> bool:
    """Whether it says how things are in general: no past, future or continuing verb comes first."""
    happening, state = _HAPPENING.search(own), _STATE.search(own)
    return not happening or (state is not None and state.start() < happening.start())


def _own_words(text: str) -> str:
    return (_QUOTATION.sub("", text) if _QUOTATION_MARK.search(text) else text).lower()


def _has(patterns: dict[str, re.Pattern[str]], lang: str, text: str) -> bool:
    return lang in patterns and patterns[lang].search(text) is not None


def _has_loose_pronoun(sentence: Sentence) -> bool:
    """Whether "he", "she" or "they" comes before any word that it could stand for, or is who speaks."""
    outside = sentence.text
    if _QUOTATION_MARK.search(outside):
        outside = _QUOTATION.sub(lambda quoted: " " * len(quoted[0]), outside)
    outside = outside.lower()
    if not (pronoun := _PRONOUN.search(outside)):
        return False
    kinds = (Tag.PROPER_NOUN, Tag.NOUN) if pronoun[0].startswith("the") else (Tag.PROPER_NOUN,)
    earlier = [t for t in sentence.tokens if t.end < pronoun.start() and outside[t.start] != " "]
    is_subject_named = (
        any(token.tag is Tag.NOUN for token in earlier[:3]) and "," not in outside[: pronoun.start()]
    )
    return not (is_subject_named or any(token.tag in kinds for token in earlier))
