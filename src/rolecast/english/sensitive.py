"""Words that may distress or offend a reader, alone or together. No such list is complete."""

DISTRESSING_NOUNS = frozenset(
    "abortion abuse addiction assassination assault atrocity blood body bomb bra brothel butt cadaver cancer "
    "carcass casket cleavage cocaine coffin corpse death drug embryo execution explosive fart fetus flesh gallows "
    "genocide grave grenade guillotine heroin homicide incest intercourse intestine jihad killing lingerie "
    "marijuana massacre morphine murder narcotic nipple noose opium orgasm orgy overdose pornography racism semen "
    "sex skull slavery sperm suicide terrorism terrorist throat torture tumor underwear urine uterus vomit womb".split()
)
DISTRESSING_VERBS = frozenset(
    "behead castrate crucify decapitate disembowel dismember enslave fondle fuck grope lynch massacre masturbate "
    "molest mutilate rape torture".split()
)
# Harmless of some patients ("boiled the egg"), but not of a person.
DEADLY_VERBS = frozenset(
    "assassinate boil burn bury butcher choke cook devour drown eat execute hang kill murder poison roast shoot skin "
    "slaughter slay smother stab strangle suffocate".split()
)
# Harmless or merely grim of some ("beat the egg", "punched the thief"), but not of a child or a pet.
VIOLENT_VERBS = DEADLY_VERBS | frozenset(
    "abduct abuse assault attack batter beat crush cut drug flog harm hit hurt injure kick kidnap punch shake slap "
    "smack spank starve strike whip wound".split()
)
INTIMATE_VERBS = frozenset(
    "caress court date kiss lick marry massage mount seduce strip stroke touch undress wed woo".split()
)
# Insults and demeaning words for people, which WordNet doesn't mark as such.
UNKIND_NOUNS = frozenset(
    "ass barbarian belle bitch blonde bracero brat breast brunette brute buttock chump cock concubine condom coolie "
    "courtesan cracker cripple devil dummy dwarf eunuch flunkey foreigner freak geek gipsy gypsy hack heathen "
    "hermaphrodite hombre hunchback hussy idiot infidel jewess loser lout lunatic madman maniac menial mestizo "
    "midget minx mistress moron mulatto native negress negro nerd outlander pagan phony pimp psychopath pussy rape "
    "rapist sahib savage scum slut spinster squaw stripper sucker tramp tribesman virgin wanton weakling weasel "
    "wench whore wretch".split()
)
