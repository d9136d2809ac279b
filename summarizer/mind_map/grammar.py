"""Where a sentence can be cut without changing what it says, by language. The lists are model-written.

Patterns are matched against lower-case text.
"""

import re
from typing import NamedTuple

NEVER = re.compile("(?!)")


class Grammar(NamedTuple):
    opener: re.Pattern[str] = NEVER  # first words that a fact can do without
    joint: re.Pattern[str] = NEVER  # a new main clause may start after this
    tail: re.Pattern[str] = NEVER  # a clause may end before this
    aside: re.Pattern[str] = NEVER  # can be left out of the middle
    source: re.Pattern[str] = NEVER  # a closing attribution, which stays with a shortened fact
    hedge: re.Pattern[str] = NEVER  # attributions, conditions and denials, which are never cut off
    resumed: re.Pattern[str] = NEVER  # shows that a clause goes on after an insertion
    negation: re.Pattern[str] = NEVER  # reaches to the next comma, so nothing is cut before that
    incomplete: re.Pattern[str] = NEVER  # found in what is not a whole clause
    unclear: re.Pattern[str] = NEVER  # found in what makes no sense alone: "we", "this problem"


def _grammar(**patterns: str) -> Grammar:
    return Grammar(**{name: re.compile(pattern) for name, pattern in patterns.items()})


_SAID = "said|says|say|told|added|reported|reports|announced|warned|claimed|claims?|confirmed|wrote|argued"
_DAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_СКАЗАЛ = (
    r"(?:заяв|сообщ|отме[тч]|рассказ|подчерк|подчёрк|счита|полага|утвержда|уточн|добав|поясн|говор|сказа)\w+"
    r"|пиш[еу]т|переда[её]т|уверен\w?"
)

GRAMMARS = {
    "en": _grammar(
        opener=r"(?:but|and|yet|however ?,|meanwhile ?,?|also ?,|still ?,|instead ?,|in addition ?,) ",
        joint=r" ?(?:;|, (?:but|and|while)) (?=\w)",
        tail=r" ?(?:;|,(?= (?:wh(?:ich|o|ere|ile|en)|but|and (?:the|a|it|he|she|they|was|is|has|will)|after"
        r"|with|as|despite|although|though|including|a|an"
        r"|[a-z]{3,}ing (?:the|a|an|to|that|it|his|her|in|\d+))\b))"
        r"| (?=(?:after|because|while|amid|despite|following (?:an?|the)|in an? (?:bid|effort|attempt|move)"
        r"|and (?:was|were|is|has|have|had|will))\b)",
        aside=r" \([^()]*\)| ?, (?:\d\d?|(?:wh(?:o|ich|ose)|an?|the) [^,]{3,90}) ?,"
        r"(?= (?:is|was|are|were|has|had|have|will|said|says|told|[a-z]+ed)\b)",
        source=rf" ?, (?:according to [^,]{{3,50}}"
        rf"|[^,]{{2,60}} (?:{_SAID})(?: (?:on )?{_DAY}| yesterday| today)?)$",
        hedge=rf"\b(?:{_SAID}|according to|if|unless|until|whether|provided|except|alleg\w+|den(?:y|ie[sd])"
        r"|believe[sd]?|fears?|suggest\w*|false\w*|untrue|wrong\w*|accus\w+)\b",
        resumed=r", (?:is|was|are|were|has|had|have|will|would|may|could|to|[a-z]+ed)\b",
        negation=r"\b(?:not|no|never|nor|only|cannot|without)\b|n['’]t\b",
        incomplete=r"^(?:when|while|after|before|since|as|although|though|because|with|despite|asked|for|in"
        r"|what|how|why|which|who|to|\w+ing)\b[^,]*$|\b(?:an?|the|of|to|and|or|that|is|was|are|were|be|been"
        r"|comes?|came|just|shortly|soon|even|only|partly|largely|look\w*|named|sought|minutes|hours?|days?"
        r"|weeks|months|years)$|, \w+$",
        unclear=r"\b(?:i|we|you|my|our|your|me|him|them|these)\b|^[^,]{0,40}, (?:he|she|it|they)\b"
        r"|^(?:\w+ ){1,4}(?<!said )(?<!says )(?<!that )s?he |, (?:s?he|they) \w+$|\bof this\b",
    ),
    "ru": _grammar(
        opener=r"(?:однако|но|а|при этом|также|между тем|в свою очередь|кроме того|впрочем|напомним|отметим"
        r"|тем не менее|в то же время|вместе с тем|в частности)(?:, что|,)? ",
        joint=r"(?:;|, (?:а|но|однако)) (?=\w)",
        tail=r";|,(?= (?:(?:\w+ ){0,2}котор\w+|а|но|однако|где|поскольку|так как|после|несмотря|в том числе"
        r"|включая|из-за|чтобы|\w+(?:вш|ющ|ящ|нн)(?:ий|ый|ая|ое|ие|ые|его|ого|ую|их|ых|ей|ой|ем|ом)|\w+[аяи]в)\b)",
        aside=r" \([^()]*\)",
        source=rf", (?:{_СКАЗАЛ}) [^,]{{2,50}}$",
        hedge=rf"\b(?:{_СКАЗАЛ}|если|якобы|по (?:\w+ )?(?:словам|данным|мнению|версии|информации)|согласно"
        r"|при условии|пока не|опроверг\w*)\b",
        incomplete=r"^(?:когда|хотя|поскольку|чтобы|после того|несмотря|как|что)\b[^,]*$"
        r"|\b(?:то|том|тем|того|те|тех|так|так\w\w|все|всё)$|, \w+$"
        # "The first region where..." is not the first region.
        r"|\b(?:перв|единствен|последн|сам[ыоа]|люб[ыоа]|кажд|все)\w*(?: \w+){1,4}$",
        unclear=r"\b(?:я|мы|вы|нас|нам|меня|мне|наш\w*|мо[еия]й?|эт(?:у|от|а|и|их|ой|им|ом|ого)|так(?:их|ие|ой)"
        r"|подобн\w+|туда)\b|^[^,]{0,40}, (?:он[аи]?|их|его)\b",
    ),
    "zh": _grammar(
        opener=r"(?:但是?|不过|然而|此外|另外|同时|与此同时|而)[，,]?",
        joint=r"[，；;]|,(?!\d)",
        tail=r"[，；;]|,(?!\d)",
        hedge=r"表示|认为|称|说|指出|透露|据(?!悉|了解)|如果|若|一旦|除非"
        r"|只要|只有|假如|否认|传闻|网传|预计|涉嫌|怀疑|建议|要求|希望",
        incomplete=r"^(?:因|由于|虽|尽管|如|为了?|随着|对于|关于|根据|经"
        r"|通过|除|不仅|无论|当|在|从|自|作为)[^，,]*$"
        r"|(?:后|时|中|前|上|下|来|间|的|表示|认为|称|说"
        r"|指出|透露|介绍|显示|发现|获悉|看到|了解到|报道|记者|日|月|年)$"
        r"|[，,](?:因|由于|虽|尽管|如|为|随着|不仅|在|对于|源自|从|当|经)[^，,]*$"
        r"|(?:通过|根据|除|截至)[^，,]*$|[，,][^，,]{0,6}$|^并|告诉\w{0,3}$|[：:][^，,]*$|\d[点时分]\w?$",
        unclear=r"我(?!国)|你|这样说|^[^，,]{0,12}[，,][他她这]",
    ),
    # The verb comes last, with any negation, so a fact is the end of a sentence or a clause before "but".
    "ja": _grammar(
        opener=r"(?:しかし|だが|また|さらに|そして|一方で?|なお|ちなみに)、",
        joint=r"(?:[ただるすい]が|ており|ため|ので|けど|[しりきれえけ])、(?=[^、]{1,20}(?:は|(?<!こと)が))",
        tail=r"(?:(?<=[ただるす])|(?<=ない))が、",
        aside=r"（[^（）]*）|\([^()]*\)",
        hedge=r"によると|によれば|場合|なら|れば|たら"
        r"|という|とのこと|そうだ|らしい|と(?:述べ|話し|語|発表|報じ|主張|み)",
        unclear=r"私|僕|あなた|ください|でしょうか|ませんか|だろうか",
    ),
    "ar": _grammar(
        opener=r"و?(?:لكن|كما|من (?:جانبه|جهته|ناحيته)ا?،?) (?=\w)"
        r"|و(?=(?:قال|[أا]كد|[أا]وضح|[أا]شار|كان|ذكر|[أا]علن)ت? )",
        tail=r" ?[،,؛](?= ?(?:و\w|حيث|فيما|بينما|مما|ما |بعد|في حين|لكن|كما|إذ |في |التي|الذي"
        r"|م\w{3,4}(?:اً|ا|ة) (?:[إأا]ن|[إا]لى)))"
        r"| (?=(?:وذلك|حيث|بينما|فيما|بعدما|بعد [أا]ن|بهدف|بحضور|وسط|عقب"
        r"|بمشاركة|بدعوة|بسبب|من خلال|من أجل|في إطار|تحت شعار|بالتعاون|[إا]ضافة [إا]لى) )",
        aside=r" \([^()]*\)",
        hedge=r"\b[وف]?(?:إذا|اذا|لو|ما لم|بشرط|في حال|ب?حسب|وفقا?ً?|نفى|نفت|زعم\w*|على حد|نقلا)\b",
        negation=r"\b[وف]?(?:لا|لم|لن|ليست?|غير|عدم)\b",
        incomplete=r"^و?(?:في|بعد|قبل|رغم|على|مع|من|عندما|خلال|ب?حسب)\b[^،]*$|\b(?:[أإا]نه?|في|من|على|[إا]لى|و)$"
        r"|\b(?:هم|هي|هو|خصوصاً?|خاصة)$"
        r"|^و?(?:قال|[أا]كد|[أا]وضح|[أا]شار|ذكر|صرح)ت? (?!.* ب?[أإا]ن\w{0,3} )",
        unclear=r"\b(?:نحن|أنا|إننا|أننا|لدينا)\b",
    ),
}
