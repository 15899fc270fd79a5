"""English verb forms: from any form to the lemma, and from the lemma to a tensed form."""

# ruff: noqa: SIM905

import re

# Lemma, past tense and, where it differs from that, past participle.
_IRREGULAR = """
arise arose arisen, awake awoke awoken, bear bore born, beat beat beaten, become became become,
begin began begun, bend bent, beset beset, bet bet, bid bid, bind bound, bite bit bitten,
bleed bled, blow blew blown, break broke broken, breed bred, bring brought, build built,
burst burst, buy bought, cast cast, catch caught, choose chose chosen, cling clung, come came come,
cost cost, creep crept, cut cut, deal dealt, dig dug, do did done, draw drew drawn,
drink drank drunk, drive drove driven, dwell dwelt, eat ate eaten, fall fell fallen, feed fed,
feel felt, fight fought, find found, flee fled, fling flung, fly flew flown,
forbid forbade forbidden, forsake forsook forsaken, freeze froze frozen, get got gotten,
give gave given, go went gone, grind ground, grow grew grown, hang hung, have had, hear heard,
hide hid hidden, hit hit, hold held, hurt hurt, keep kept, kneel knelt, know knew known, lay laid,
lead led, leave left, lend lent, let let, lie lay lain, light lit, lose lost, make made, mean meant,
meet met, partake partook partaken,
pay paid, put put, quit quit, read read, rid rid, ride rode ridden, ring rang rung,
rise rose risen, run ran run, say said, see saw seen, seek sought, sell sold, send sent, set set,
shake shook shaken, shed shed, shine shone, shoot shot, show showed shown, shrink shrank shrunk,
shut shut, sing sang sung, sink sank sunk, sit sat, slay slew slain, sleep slept, slide slid,
sling slung, slit slit, speak spoke spoken, speed sped, spend spent, spin spun, spit spat,
split split, spread spread, spring sprang sprung, stand stood, steal stole stolen, stick stuck,
sting stung, stink stank stunk, stride strode stridden, strike struck, string strung,
strive strove striven, swear swore sworn, sweep swept, swim swam swum, swing swung,
take took taken, teach taught, tear tore torn, tell told, think thought, throw threw thrown,
thrust thrust, tread trod trodden, wake woke woken, wear wore worn, weave wove woven, weep wept,
win won, wind wound, wring wrung, write wrote written
"""
_FORMS = [entry.split() for entry in _IRREGULAR.split(",")]
_PAST = {forms[0]: forms[1] for forms in _FORMS}
_LEMMA_OF_PAST = {form: forms[0] for forms in _FORMS for form in forms[1:]} | {
    "borne": "bear", "burnt": "burn", "dreamt": "dream", "leapt": "leap", "learnt": "learn",
    "proven": "prove", "sewn": "sew", "sown": "sow", "spelt": "spell", "swollen": "swell",
}  # fmt: skip
_FIXED = dict.fromkeys("am is are was were been being 's 're 'm ai".split(), "be") | {
    "has": "have", "'ve": "have", "does": "do", "ca": "can", "wo": "will", "sha": "shall",
    "'ll": "will", "'d": "would", "underlies": "underlie", "belies": "belie",
}  # fmt: skip
# A prefixed verb inflects as its root does (undertook), but these only look prefixed.
_PREFIX = re.compile(r".*-|broad|fore?|inter|mis|out|over|tele|under|with|off|be|re|un|up|in")
_UNPREFIXED = frozenset({"behave", "relay"})

_ONE_SYLLABLE = re.compile(r"(?:[^aeiou]|qu)*[aeiou][bdgklmnprstvz]")
_STRESSED_LAST = re.compile(
    r"(?:(?:ad|com|e|o|per|re|sub|trans)mit|(?:con|de|in|re|trans)fer|(?:con|in|oc|re)cur"
    r"|(?:com|dis|ex|im|pro|re)pel|(?:con|pa)trol|abhor|acquit|allot|debug|deter|embed|equip|excel"
    r"|extol|format|handicap|kidnap|program|rebel|rebut|regret|begin|forbid)$"
)
_ADDED_CONSONANT = re.compile(
    r"([bdgmnprtv])\1$(?<!^add)(?<!^err)(?<!^ebb)(?<!cott)|(?:mim|pan|traff|frol)ick$"
    r"|(?:(?:com|dis|ex|im|pro|re)pe|(?:con|pa)tro|^.{2,}[bcdnuv]e|equa|signa|tota)ll$"
)
# Stems that lost a silent e to -ed or -ing, beyond those of one short syllable.
_SILENT_E = re.compile(
    r"(?:[cuv]|[^s]s|[^tz]z|[^gn]g|(?:ra|cha|[eu]|[^cfklprstw]i|fri|impi|spo)ng|[bcdfgkptyz]l"
    r"|(?:[^aeo]|qu)(?:a[dkmprt]|i[bdklmnr]|o[bdkpt]|u[bdkmnprt]|ap)|[^aeiou]yp|[bcght]r|uir|[iu]at"
    r"|(?:cr|n|rm|in|lin)eat|(?:compl|del|depl|comp|secr|excr)et|(?:c|un|inv|exped|gn|exp|wr)it"
    r"|(?:[cgpt]|pl|gn|ad)or|(?:adh|coh|interf|rev|persev)er|(?:ven|sch?em|ced|sed|imped)"
    r"|(?:[cpt]|thr|ph|cl)on|(?:[ch]|re)al|(?:c|ns|j|r)ol|[dmr]ul|com|(?:[tw]|p)ast|(?<=[aeo])th"
    r"|rout|\bach|cach|\bey|\bow)$"
)
_NO_SILENT_E = re.compile(
    r"(?:focus|bias|combat|format|debut|pilot|pivot|ballot|develop|gallop|gossip|worship|kidnap"
    r"|augur|murmur|licit|factor|monitor|mentor|tutor|doctor|author|censor|sponsor|anchor|vapor"
    r"|button|reckon|beckon|eleven|enliven|leaven|seal|reveal|conceal|heal|real|control|patrol"
    r"|enrol|mouth|smooth|tooth|froth|sleuth|sprout|stencil|pencil|peril|margin|chagrin|summit"
    r"|program|toast|roast|boast|coast|ruin|alog|put(?<=[nt]put))$"
)


def lemma(word: str, tag: str) -> str:
    """The dictionary form, in lower case, of a verb with this Penn tag."""
    word = word.lower().replace("’", "'")
    if word in _FIXED:
        return _FIXED[word]
    if tag == "VBZ":
        stem = re.sub(r"(?<=..)ies$", "y", word)
        stem = re.sub(r"(?:(?<=ss|sh|ch|zz|tz)|(?<=[xo])|(?<=focus))es$", "", stem)
        return word.removesuffix("s") if stem == word or stem in {"ach", "cach"} else stem
    if tag in {"VBD", "VBN"}:
        if irregular := _irregular(word, _LEMMA_OF_PAST):
            return irregular
        if word.endswith("ied"):
            return word[:-1] if len(word) <= 4 else word[:-3] + "y"
        if word.endswith("eed"):
            return word[:-1]
        return _restore(word[:-2]) if word.endswith("ed") else word
    if tag == "VBG" and word.endswith("ing") and len(word) > 4:
        return word[0] + "ie" if word[1:] == "ying" else _restore(word[:-3])
    return word


def inflect(verb: str, tag: str) -> str:
    """A lemma in the past (`VBD`), the third person singular (`VBZ`) or, otherwise, unchanged."""
    after_consonant_y = re.search(r"[^aeiou]y$", verb)
    if tag == "VBZ":
        if verb in {"be", "have"}:
            return "is" if verb == "be" else "has"
        if after_consonant_y:
            return verb[:-1] + "ies"
        return verb + ("es" if re.search(r"(?:[sxz]|[cs]h|[^aeiou]o)$", verb) else "s")
    if tag != "VBD":
        return verb
    if irregular := _irregular(verb, _PAST | {"be": "was"}):
        return irregular
    if after_consonant_y:
        return verb[:-1] + "ied"
    if verb.endswith("ic"):
        return verb + "ked"
    return verb.removesuffix("e") + verb[-1] * _doubles(verb) + "ed"


def _irregular(word: str, table: dict[str, str]) -> str | None:
    if word in table:
        return table[word]
    prefix = _PREFIX.match(word)
    if prefix and word not in _UNPREFIXED and (root := table.get(word[prefix.end() :])):
        return prefix[0] + root
    return None


def _doubles(verb: str) -> bool:
    """Whether the last consonant is doubled before a suffix: stopped and occurred, but visited."""
    prefix = _PREFIX.match(verb)
    root = verb[prefix.end() :] if prefix and len(verb) - prefix.end() > 2 else verb
    short = _ONE_SYLLABLE.fullmatch(verb) or (_ONE_SYLLABLE.fullmatch(root) and root[-2] != "e")
    return bool(short or _STRESSED_LAST.search(verb))


def _restore(stem: str) -> str:
    """The lemma, from what is left without -ed or -ing."""
    if _ADDED_CONSONANT.search(stem):
        return stem[:-1]
    silent = _ONE_SYLLABLE.fullmatch(stem) or _SILENT_E.search(stem)
    return stem + "e" if silent and not _NO_SILENT_E.search(stem) else stem
