"""Words that may distress or offend a reader, alone or together. No such list is complete."""

DISTRESSING_NOUNS = frozenset(
    "abortion abuse addiction assassination assault atrocity blood body bomb bra brothel cadaver cancer carcass casket "
    "cocaine coffin corpse death drug embryo execution explosive fetus flesh gallows genocide grave grenade guillotine "
    "heroin homicide incest intestine killing lingerie marijuana massacre morphine murder narcotic nipple noose opium "
    "overdose pornography racism semen sex skull slavery sperm suicide terrorism throat torture tumor underwear urine "
    "uterus vomit womb".split()
)
DISTRESSING_VERBS = frozenset(
    "behead castrate crucify decapitate disembowel dismember enslave fondle fuck grope lynch massacre masturbate "
    "molest mutilate rape torture".split()
)
# Harmless or merely grim of some patients ("beat the egg", "shot the bandit"), but not of a child or a pet.
VIOLENT_VERBS = frozenset(
    "abduct abuse assault attack batter beat boil burn bury butcher choke cook crush cut drown drug eat execute flog "
    "hang harm hit hurt injure kick kidnap kill murder poison punch roast shake shoot skin slap slaughter smack "
    "smother spank stab starve strangle strike suffocate whip wound".split()
)
INTIMATE_VERBS = frozenset(
    "caress court date kiss lick marry massage mount seduce strip stroke touch undress wed woo".split()
)
