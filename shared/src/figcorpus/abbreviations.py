"""The word lists that decide whether a full stop ends a sentence. All are in lower case."""

# What follows these belongs to the same sentence.
LEADING = frozenset(
    """
    mr mrs ms mx messrs mme mlle dr drs prof hon pres gov supt insp sgt cpl pvt lt capt cmdr
    adm mt vs cf viz e.g i.e eg ie approx esp incl
    """.split()
)
# Ordinary words too, so abbreviations only when capitalised and followed by a name.
TITLES = frozenset("rev sen rep gen col maj fr det".split())
# These may also stand last, where their stop ends the sentence as well.
TRAILING = frozenset(
    """
    etc al inc ltd co corp bros plc dept univ assn govt jr sr esq st ave blvd rd ft oz lb lbs
    yrs hrs feb apr aug sept oct nov dec ph.d ibid eds calif fla
    """.split()
)
# Abbreviations only before a number: "No. 5", but "She said no."
NUMBERED = frozenset(
    """
    no nos fig figs vol vols p pp ch chap sec art para pl eq eqn ed est ca c ref tel ext op
    jan mar jun jul sep
    """.split()
)
# With a capital, these begin a sentence; they are hardly ever part of a name.
STARTERS = frozenset(
    """
    a about after all also although an and another any are as at because before both but by can
    could did do does during each even every for from had has have he her here his how however if
    in is it its just let many maybe meanwhile most much my neither never no nobody none nor not
    nothing now of oh on once one only or other our perhaps please she should since so some still
    such thank that the their then there these they this those though thus to today was we were
    what when where whether which while who why with would yes yet you your
    """.split()
)
