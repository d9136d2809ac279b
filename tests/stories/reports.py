"""Invented reports to group, each a headline and a text."""

FERRY = (
    "Ferry hits pier at Oban in gale",
    "A ferry carrying 200 passengers hit the pier at Oban on Monday as a gale swept the harbour.\n"
    "The coastguard said 12 passengers were hurt, and the ferry has a hole above the waterline.\n"
    "Sailings to Mull are cancelled until divers have inspected the damaged pier.",
)
FERRY_ELSEWHERE = (
    "Passengers hurt as Oban ferry strikes pier",
    "Twelve people needed treatment after the Mull ferry struck Oban pier in high winds.\n"
    "Passengers described being thrown from their seats. The harbour stays shut while the gale lasts.",
)
BANK = (
    "Central bank raises interest rates again",
    "The central bank raised interest rates by half a point, citing stubborn inflation.\n"
    "Mortgage lenders are expected to follow within days, and the pound rose against the dollar.",
)
COLUMN = (
    "Lamb prices at Stirling market",
    "Auctioneers at Stirling market sold {} prime lambs to an average of {} pence a kilo.\n"
    "Trade was steady throughout the morning, with export buyers competing for well finished pens.\n"
    "Heavy ewes met strong demand, while plainer sorts proved harder to cash. The next sale starts at dawn.",
)
NOTICE = (
    "This article is reserved for subscribers. Sign in or start a free trial today to enjoy unlimited access "
    "to award winning journalism, daily puzzles, exclusive newsletters and live events on every device."
)
