"""Small files that the fuzzer starts from, each using as much of its format as it can."""

import gzip
import json

_PROSE = (
    'Dr. Lee can\'t go, e.g. to the U.S.[1] "Why?" Alice asked. See www.a.org/b :-)\r\n\r\n'
    "1. Café prices\u00a0soared 3.5%… 👩\u200d💻 co\u00adop\n- a hard\nwrapped line"
)
TEXT = [_PROSE.encode(name, "ignore") for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")]
GZIP = [*TEXT, gzip.compress(TEXT[0], mtime=0), 2 * gzip.compress(b"Hopes faded. ", mtime=0)]
CSV = [
    b'id,text,party\r\n1,"She broke, ""so"" they say,\nthe ice.",Green\r\n2,,Blue\r\n',
    b"sep=;\nid;body\n1;Prices soared at the end.\n",
    b"Hopes faded on the day.\t3\tab1\nPrices soared all the week.\t4\tab2\n",
    "Survey\n\nid\ttext\n1\tPrices soared at the café.\n".encode("utf-16"),
]
JSONL = [
    b'{"id": 1, "text": "Hopes faded \\u00e9.", "user": {"name": "a"}, "n": [1.5]}\n"Go on."\n',
    b'[\n{"id": "a", "body": "Prices soared today."},\n{"id": null, "body": ""}\n]',
    b'{"data": [{"text": "Hopes faded."}], "meta": {"next": true}}',
]
# The document, its relationships and its footnotes, between zero bytes.
WORD = [
    b'<w:document xmlns:w="w"><w:body><w:p><w:pPr><w:tab/></w:pPr><w:r><w:t>Hopes &amp; </w:t>'
    b'<w:tab/><w:br/><w:noBreakHyphen/></w:r><w:r><w:rPr><w:vanish w:val="1"/></w:rPr><w:t>x</w:t>'
    b"</w:r><w:del><w:r><w:t>y</w:t></w:r></w:del></w:p><w:tbl><w:tr><w:tc><w:p><w:r><w:t>faded."
    b"</w:t><w:txbxContent><w:p/></w:txbxContent></w:r></w:p></w:tc></w:tr></w:tbl></w:body>"
    b'</w:document>\0<Relationships><Relationship Type="a/footnotes" Target="footnotes.xml"/>'
    b'</Relationships>\0<?xml version="1.0" encoding="UTF-8"?><a><p><r><t>A.</t></r></p></a>'
]
TEI = [
    b'<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE TEI [<!ENTITY a "b">]><TEI/>',
    b'<?xml version="1.0" encoding="UTF-8"?><TEI xmlns="t"><teiHeader>A</teiHeader><text><body>'
    b'<head>I</head><p>Hopes fa<lb break="no"/>ded<note><p>So.</p></note> &#233;<choice><sic>teh'
    b"</sic><corr>the</corr></choice><del>x</del></p><lg><l>A line</l></lg><s><w>ca</w><w>n't</w>"
    b"<pc>.</pc></s><![CDATA[<a>]]><!-- b --></body></text></TEI>",
]
HTML = [
    b'<!DOCTYPE html><html><head><meta charset="utf-8"><title>A</title><style>p{}</style></head>'
    b"<body><nav>Home</nav><main><h1>Hopes &amp; &#233;&#x41;</h1><p hidden>x<p>Prices<br>soared."
    b"<pre> a\n b</pre><ruby>a<rt>b</rt></ruby><table><tr><td>1<td>2</table><script>a<b</script>"
    b"<!-- c --><![CDATA[d]]><?e?></main></body></html>"
]
SUBTITLES = [
    b"1\r\n00:00:01,000 --> 00:00:02,500\r\n- <i>Hopes</i> faded\r\n{\\an8}and &amp;\r\n\r\n"
    b"2\r\n00:00:03,000 --> 00:00:04,000\r\nprices soared. [music]\r\n",
    b"WEBVTT\n\nNOTE a\n\nSTYLE\n::cue {}\n\nid\n00:01.000 --> 00:02.000 align:start\n<v Ann>Go"
    b"<00:01.500><c> on.</c>\n\n00:02.000 --> 00:03.000\nGo on.\nNow.\n",
]


def _conllu(comments: str, *words: tuple[str, str, str]) -> bytes:
    rows = (f"{n}\t{form}\t{form}\tNOUN\t_\t_\t_\t_\t_\t{misc}\n" for n, form, misc in words)
    return f"{comments}\n{''.join(rows)}\n".encode()


CONLLU = [
    _conllu(
        "# newdoc id = a\n# text = I can't.",
        *[("1", "I", "_"), ("2-3", "can't", "_"), ("2", "ca", "_")],
        *[("3", "n't", "SpaceAfter=No"), ("3.1", "go", "_"), ("4", ".", "_")],
    )
    + _conllu("# sent_id = 2", ("1", "New York", "_"))
]

_IDIOM = "IdiomName=play_ball|IdiomSpan=1-2|IdiomFigurative=Yes|IdiomScore=0.5|IdiomGloss=help"
CONLLU_EXPORT = [
    _conllu(
        '# newdoc id = 1\n# text = Play ball.\n# nonliteral = {"source": "a", "doc": "1", '
        '"sentence": 0, "start_time": 1.5, "end_time": 2, "columns": {"party": "Green"}}',
        ("1", "Play", f"TokenRange=0:4|Metaphor=Yes|MetaphorScore=0.9|{_IDIOM}"),
        ("2", "ball", f"SpaceAfter=No|TokenRange=5:9|Metaphor=No|MetaphorScore=0|{_IDIOM}"),
        ("3", ".", "TokenRange=9:10|Metaphor=No|MetaphorScore=0"),
    )
]
CSV_EXPORT = [
    b"document,sentence,start,end,word,lemma,pos,metaphor,score,idiom,figurative,context,"
    b"idiom_score,idiom_start,idiom_end,gloss,source,order,party\n"
    b"1,0,0,4,Play,play,VERB,1,0.9,play ball,1,[[Play]] ball.,0.5,0,9,help,a.csv,1,Green\n"
    b"1,0,5,9,ball,ball,NOUN,0,0.1,play ball,1,Play [[ball]].,0.5,0,9,help,a.csv,2,Green\n"
    b"1,0,9,10,.,.,PUNCT,0,0.0,,,Play ball[[.]],,,,,a.csv,3,Green\n"
    b"2,0,0,2,Go,go,VERB,0,0.0,,,[[Go]],,,,,a.csv,4,Blue\n",
    b"word;metaphor\nHopes;0\nfaded;yes\n",
]
_TOKEN = {"lemma": "a", "pos": "NOUN", "metaphor": True, "score": 0.9}
_USE = {"idiom": "play ball", "start": 3, "end": 12, "figurative": True, "score": 0.5, "gloss": "a"}
_RECORD = {
    **{"source": "a", "doc": "1", "sentence": 0, "start": 3, "end": 12, "text": "Play ball"},
    "tokens": [
        {"text": "Play", "start": 3, "end": 7, **_TOKEN},
        {"text": "ball", "start": 8, "end": 12, **_TOKEN, "corrected": True},
    ],
    "idioms": [_USE],
    "columns": {"party": "Green"},
}
JSONL_EXPORT = [json.dumps({**_RECORD, "start_time": 1.5, "end_time": 2}).encode()]
_CHECKED = {"idioms": [{**_USE, "corrected": True}], "corrections_version": 1, "checked": True}
CORRECTIONS = [2 * (json.dumps(_RECORD | _CHECKED).encode() + b"\n")]

IDIOMS = [
    b"# mine\nfeed the goat\tdo paperwork\nlose one's rag\t\tidiom\tlose the rag|lose it\n",
    b"idiom\tmeaning\r\npull someone's leg\ttease\r\n(as) fit as a fiddle\twell\r\n",
]
USAGES = [
    b'text,label,idiom\n"She [broke] the [ice], so.",figurative,break the ice\nA [hit],0,\n',
    b"sentence;figurative\r\nWe [fed the goat] hay.;no\r\nI [feed the goat] forms.;yes\r\n",
]
ABSTRACTNESS = [b"hope\t0.9\nice\t0.1\n", b"Word,Conc.M\nhope,1.25\nice,4.89\n"]
VECTORS = [b"the 0.1 -2e-3\n. . 1 2\n", b"2 2\na \0\0\x80?\0\0\0@\nb \0\0\0\0\0\0\x80\xbf"]

# Those that TEI, HTML or Word gives a meaning.
ELEMENTS = [
    *b"body front p s l w lb note stage choice sic del div pre br ruby rt script svg html".split(),
    *b"r t tab vanish txbxContent Fallback".split(),
    *(b'lb break="no"', b'w join="left"', b'div hidden=""'),
]
# What byte-level mutations seldom spell, though it leaves the syntax around it whole.
VALUES = [
    *b'0 -1 1e999 NaN 99999999999999999999 0.5 null true [] {} [[]] [1] {"a":1} ""'.split(),
    *rb'"\ud800" "\u0000" &#0; &#xD800; &#99999999999; &a; utf-16 shift_jis idna'.split(),
    *(each.encode() for each in "² ٣ İ ß \u2028 \x85 \x1c \ufeff \u0301 \u200d 🇬🇧".split(" ")),
    *(b"", b" ", b"\r", b"\n", b"\t", b"\0", b"9" * 4400),
]
