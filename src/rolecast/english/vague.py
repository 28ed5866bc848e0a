"""Nouns too vague to picture, or that want more said."""

VAGUE_NOUNS = frozenset(
    "animal apparatus area bearer being bloke center centre century chap comer creature darling dear device doc dude "
    "duration equipment facility fella feller fellow female folk fry gent guy holder hour implement individual instant "
    "instrument item lad lifetime location madam maker male mama mamma mate mater material minute mod moment month "
    "object one other page papa part peer people period person personage piece place predator prey region rover self "
    "sir site somebody someone spot structure stuff substance system taker thing time tool unit user".split()
)
