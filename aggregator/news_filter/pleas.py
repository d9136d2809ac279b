"""The wording by which a page says outright that it withholds the rest of an article. Model-written.

An appeal under a free article speaks of subscribing too, so the word alone is no plea.
"""

import re

_ENGLISH = (
    r"\b(subscribe|sign in|log in|register)\b.{0,40}\bto (continue|keep reading|read|unlock)"
    r"|to (continue|keep) reading( this|,|\W*$)|already a subscriber"
    r"|\b(article|story|content|post) is\b.{0,20}\b(to|for) (paid )?subscribers"
)
_ARTICLE = (
    r"arti[ck]e?l|art[ií][cg]|artyku|člán|cikk|conten[uit]|conteúdo|inhalt|innehåll|beitrag|la suite|treść"
    r"|стать|статт|материал|記事|本文|内容|內容|기사|콘텐츠"
)
_ONLY = (
    r"\b(nur|ex[ck]lusi|esclusiv|r[ée]serv|riservat|s[oó]lo|apenas|alleen|endast|bara|kun|vain|tylko|wyłącznie"
    r"|pouze|jen|csak|только|лише)"
)
_SUBSCRIBERS = (
    r"abonn|abbonat|suscriptor|assinante|prenumera|subskryb|předplatit|előfizető|tilaaj"
    r"|подписчик|передплатник"
)
# "This article is only for subscribers"
_RESERVED = (
    rf"({_ARTICLE})[^.!?。]{{0,30}}"
    rf"({_ONLY}[^.!?]{{0,25}}({_SUBSCRIBERS})|(会員|読者)限定|仅[限供]\w{{0,4}}(会员|订)|僅[限供]\w{{0,4}}(會員|訂)"
    r"|(회원|구독자) ?전용)"
)
# "To read on"
_READ_ON = (
    r"weiterzulesen|jetzt weiterlesen|weiterlesen mit"
    r"|pour (lire la suite|continuer (à lire|(la|votre) lecture))"
    r"|para (seguir|continuar) (leyendo|lendo|a ler)|per continuare a leggere|om verder te lezen"
    r"|för att (läsa vidare|fortsätta läsa)|for [aå]t? l[æe]se videre|[aż]e?by (prze)?czytać dalej"
    r"|чтобы (продолжить чтение|дочитать)|okumaya devam etmek için|続きを(お読み|読むには)"
    r"|后继续阅读|後繼續閱讀|계속 읽으시?려면"
)
# "85% of this article is left"
_LEFT = rf"(reste|pozostało)( jeszcze)? \d\d([.,]\d+)? ?%.{{0,10}}({_ARTICLE})|残り[\d,]+文字"
# "Already a subscriber?"
_ALREADY = (
    r"\b(déjà|bereits|schon|ya (eres|es)|già|já é|al|redan|allerede|jesteś już|masz już|уже)"
    rf" (un )?({_SUBSCRIBERS})\w* ?\?"
)
PLEA = re.compile("|".join((_ENGLISH, _RESERVED, _READ_ON, _LEFT, _ALREADY)))
