"""Words for a man, each with its counterpart for a woman."""

_PAIRS = (
    "he she|himself herself|man woman|men women|boy girl|boys girls|father mother|fathers mothers|dad mum|daddy mummy|"
    "son daughter|sons daughters|brother sister|brothers sisters|uncle aunt|uncles aunts|nephew niece|husband wife|"
    "husbands wives|boyfriend girlfriend|grandfather grandmother|grandpa grandma|grandson granddaughter|king queen|"
    "prince princess|gentleman lady|gentlemen ladies|monk nun|monks nuns|waiter waitress|actor actress|"
    "widower widow|landlord landlady|schoolboy schoolgirl|businessman businesswoman|policeman policewoman|mr mrs"
)
_NAMES = (
    "tom mary|john anna|david sarah|peter emma|james maria|daniel priya|michael laura|paul susan|ben lucy|ahmed aisha|"
    "carlos sofia|omar fatima|george helen|jack alice|robert jane|raj mei|harry kate|marco elena|ivan nina|joe julia"
)


def _both_ways(pairs: str) -> dict[str, str]:
    male_to_female = dict(pair.split() for pair in pairs.split("|"))
    return male_to_female | {female: male for male, female in male_to_female.items()}


# "her" is left out: it answers to both "him" and "his".
COUNTERPARTS = _both_ways(_PAIRS) | {"him": "her", "his": "her", "hers": "his", "mom": "dad"}
NAME_COUNTERPARTS = _both_ways(_NAMES)
# Beginnings of words for what does depend on a person's sex, and for people who have no counterpart above.
SEX_SPECIFIC = tuple(
    "pregnan birth breast womb menstru menopaus ovar miscarr conceiv midwi matern patern beard moustache mustache "
    "prostate sperm male female bachelor spinster bride groom pope priest soprano baritone fathered".split()
)
