"""Which verbs make a natural sentence in which of the patterns that experiments use."""

from rolecast.english.verb_frames import NO_PASSIVE

# "The witness claimed (that) the driver ran the light": natural with "that" and without it
TAKES_A_BARE_CLAUSE = frozenset(
    "accept acknowledge admit agree allege announce anticipate argue assert assume believe bet boast brag claim "
    "complain concede conclude confess confide confirm contend decide declare deduce demand deny determine disclose "
    "discover doubt dream ensure estimate expect explain fear feel figure find forget gather guarantee guess hear "
    "hint hope imagine imply indicate infer insist joke know learn maintain mention note notice observe pray predict "
    "presume pretend promise propose prove read realise realize reason recall reckon recognise recognize recommend "
    "regret remember report request reveal say see sense show speculate state suggest suppose surmise suspect swear "
    "testify think understand verify vow wish worry write".split()
) | {"find out", "point out", "figure out"}

# "The nurse thanked the doctor", and the doctor the nurse: what anyone may do to someone of any standing
DONE_TO_ANYONE = frozenset(
    "accompany accuse address admire adore advise alarm alert amaze amuse anger annoy answer applaud appreciate "
    "approach assist attack avoid await befriend believe betray blame bore bother call calm challenge charm chase "
    "cheat cheer choose comfort commend compliment confront confuse congratulate consult contact contradict convince "
    "correct criticise criticize deceive defeat defend delight denounce describe despise disappoint discourage "
    "dislike distract distrust disturb doubt email embarrass embrace encounter encourage endorse entertain envy "
    "escort fascinate fear flatter follow fool forgive frighten greet guide hate hear help hit honor honour hug hurt "
    "identify ignore imitate impress inform injure inspire insult interrupt interview intimidate intrigue introduce "
    "invite irritate join kick kiss know like love marry meet mention mimic mislead miss mock motivate nominate "
    "notice notify nudge observe offend oppose overhear overtake persuade phone photograph please praise protect "
    "provoke punch push puzzle question quote reassure recognise recognize recommend reject remember replace rescue "
    "resent respect salute save scare scold see shock shove slap spot startle stun sue support surprise suspect "
    "taunt tease telephone text thank threaten trick trust underestimate understand upset visit wake warn watch "
    "welcome worry".split()
)

# With an object alone, these sound unfinished or strained: "deprived the worker" (of what?), "deemed the plan".
NEEDS_MORE_THAN_AN_OBJECT = frozenset(
    "act affiliate allow ally angle appeal associate assume assure attribute average base become bias bid "
    "boast bond bound bow bust can center centre class compare compel comprise concentrate concern condition "
    "confer constitute contrast correlate cost couple credit crowd curve damn dare dash deem deprive derive "
    "designate devote differentiate discriminate dispose distinguish do doom dot down dub echo edge effect "
    "enable equip evidence eye face fade favour figure flank force frequent gear gift ground hand have head "
    "house humble imply incorporate inflict intend interest involve knock lack let level like liken link man "
    "mean mess mind nickname nod orient output pace pair panic part partner pattern pause pen perch picture "
    "plague point pose position presume prize prompt qualify reckon refer reference regard relate render "
    "resemble rid root rumor say scent shade shrug side sight size slate slip space spare speak spur star "
    "state station stem stick stone strand strap stud subject subscribe substitute succeed suppose tail task "
    "temper term thrust tire title top total trouble urge veil venture vest volunteer vow wall want warrant "
    "weight will wing word work yell".split()
)

# The mother loves the baby, and the baby the mother: whoever has this done to them may well do it back.
FINE_BOTH_WAYS = frozenset(
    "accept accompany acknowledge address adore alarm alert amaze amuse anger annoy answer anticipate applaud "
    "appreciate approach ask assess assist avoid await awaken battle beat believe betray blame bore bother bump "
    "call challenge charm cheat cherish choose commend compliment confront confuse congratulate consult contact "
    "convince cover criticise criticize deceive defeat delight deny describe despise disappoint discourage "
    "dislike distract disturb divorce doubt email embarrass embrace encounter encourage endorse engage enjoy "
    "entertain evaluate excite exhaust expect face fear fight find flatter follow fool forget forgive frighten "
    "greet hate hear help hit honor honour hug identify ignore imitate impress influence inform inspire insult "
    "interrupt introduce invite irritate join judge kiss know leave like lose love marry meet mention mimic "
    "mislead miss mock motivate mourn need notice notify observe offend persuade phone please praise provoke push "
    "puzzle rate reassure recall recognise recognize recommend reject remember remind respect salute satisfy "
    "scare see select shelter shock shove spot startle stun sue support surprise suspect taunt tease tell tempt "
    "text thank threaten thrill touch trick trust underestimate understand upset visit wake warn watch wave "
    "welcome worry".split()
)

# "The yacht was afforded by the millionaire". Meat that is weighed, though, is no odder than meat that is sold.
AWKWARD_IN_THE_PASSIVE = frozenset(
    "afford arch ascend await bear breathe contain depart descend deserve dread escape exit fail flap flee join "
    "jump leave marry matter meet mind possess quit regain risk roam shed suffer survive travel try "
    "undergo yield".split()
) | (NO_PASSIVE - {"weigh"})

# Harmless of a turkey, but gruesome the other way round
DONE_TO_MEAT = frozenset("bake carve chop cut dissect fry grill grind gut mince slice smoke steam stew stuff".split())
