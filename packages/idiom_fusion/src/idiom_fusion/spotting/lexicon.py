"""The closed word classes that the spotter relies on."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
DETERMINERS = ARTICLES | _words("this that these those some any no every each another all both")
QUANTIFIERS = _words("few several many much more most such enough own other little")
AMOUNTS = _words("no some any all")
POSSESSIVES = _words("my your his her its our their whose thy")
SUBJECTS = _words("i you he she it we they")
REFLEXIVES = _words(
    "oneself myself yourself himself herself itself ourselves yourselves themselves themself"
)
PRONOUNS = (
    SUBJECTS
    | REFLEXIVES
    | _words("me him us them em someone somebody something anyone anybody anything everyone")
    | _words("everybody everything nobody nothing")
)
NEVER_OWNERS = _words("it he she that there here what who where how")  # So their 's is a verb.
PARTICLES = _words("in up down out off on over away back")
# After these, nearly any noun makes an everyday phrase.
COMMON_PREPOSITIONS = _words("in on at to of for by with from")
PREPOSITIONS = (
    PARTICLES
    | COMMON_PREPOSITIONS
    | _words("about above across after against along among around as before behind below beneath")
    | _words("beside between beyond inside into like near onto outside past round than through")
    | _words("towards toward under until upon within without")
)
CONJUNCTIONS = _words("and or but nor")
BE = _words("be am is are was were been being get gets got gotten getting")
AUXILIARIES = _words(
    "have has had having do does did can could will would shall should may might must"
)
NEGATIONS = _words("not never without hardly barely scarcely")
# With those in -ly, the adverbs that may stand inside an idiom.
DEGREE_ADVERBS = NEGATIONS - {"without"} | _words(
    "well far right so too very quite even just still also pretty rather almost already ever "
    "always soon now then often somewhat less way straight yet"
)
# These make everyday phrases with nearly any noun, so their idioms must be closer to the letter.
LIGHT_VERBS = _words("be have do get give go come make take put see keep say")
NEVER_PASSIVE = _words("be have get go come fall die look feel live stand sit lie")
# Nouns that follow an idiom as adverbs, without making a compound with its last word.
TIME_NOUNS = _words("today tonight tomorrow yesterday time times years months weeks days")
FUNCTION_WORDS = (
    DETERMINERS | POSSESSIVES | PRONOUNS | PREPOSITIONS | CONJUNCTIONS | _words("not so too 's")
)
