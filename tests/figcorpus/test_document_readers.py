import io
import zipfile

import pytest

from figcorpus import InputError, read_documents

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def read(tmp_path, warnings):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        [document] = read_documents(tmp_path / name, warn=warnings.append, **options)
        return document

    return read


def docx(body, footnotes=""):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<w:document {W}>{body}</w:document>")
        archive.writestr("word/footnotes.xml", f"<w:footnotes {W}>{footnotes}</w:footnotes>")
        archive.writestr("word/header1.xml", f"<w:hdr {W}>{paragraph('Draft')}</w:hdr>")
        archive.writestr(
            "word/_rels/document.xml.rels",
            '<Relationships><Relationship Type="x/footnotes" Target="footnotes.xml"/>'
            "</Relationships>",
        )
    return file.getvalue()


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def paragraph(text):
    return f"<w:p>{run(text)}</w:p>"


def pdf(*pages):
    """Each page is a list of lines, 14 points apart."""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for number, lines in enumerate(pages):
        shown = " ".join(f"({line}) Tj T*" if line else "T*" for line in lines)
        stream = f"BT /F 12 Tf 14 TL 72 720 Td {shown} ET"
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {5 + 2 * number} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF"


def test_word_gives_paragraphs_tables_boxes_and_footnotes_with_changes_accepted(read):
    box = f"<w:txbxContent>{paragraph('Boxed')}</w:txbxContent>"
    body = (
        '<w:p><w:pPr><w:tabs><w:tab w:pos="1"/></w:tabs></w:pPr>'
        f"{run('Hopes fa')}<w:del><w:r><w:delText>il</w:delText></w:r></w:del>"
        f"<w:ins>{run('d')}</w:ins><w:r><w:instrText>PAGE</w:instrText></w:r>"
        f"<w:r><Choice>{box}</Choice><Fallback>{box}</Fallback></w:r>"
        f"<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>{run('ed.')}</w:p>"
        f"<w:tbl><w:tr><w:tc>{paragraph('Left')}</w:tc><w:tc>{paragraph('Right')}</w:tc></w:tr>"
        "</w:tbl>"
    )
    content = docx(body, f"<w:footnote>{paragraph('A note.')}</w:footnote>")
    for name in ("a.docx", "misnamed.doc"):
        assert read(name, content).text == "Hopes faded.\n\nLeft\n\nRight\n\nBoxed\n\nA note."


def test_tei_gives_the_reading_text_of_the_body(read):
    document = read(
        "a.xml",
        """<!DOCTYPE TEI SYSTEM "tei.dtd"><TEI xmlns="http://www.tei-c.org/ns/1.0">
        <teiHeader><title>Header</title></teiHeader><text><front><p>Front</p></front><body>
        <head>One</head><p>Our <hi>h</hi>opes<note>A note.</note> <choice> <sic>fadded</sic>
        <corr>faded</corr> </choice>, <fw>12</fw><del>not </del>sl
        <lb break="no"/>  owly&mdash;alas.</p><lg><l>Time is</l><l>a thief.</l></lg>
        </body><back><p>Back</p></back></text></TEI>""",
    )
    assert document.text == "One\n\nOur hopes faded, slowly—alas.\n\nTime is a thief.\n\nA note."


def test_other_xml_is_read_whole_with_a_warning(read, warnings):
    text = read("a.xml", "<talk><title>One</title><line>We <b>all</b> fell.</line></talk>").text
    assert text == "One\n\nWe all fell."
    assert "not TEI" in warnings[0]


def test_html_gives_what_a_browser_shows(read):
    page = """<!doctype html><head><title>Tab</title><style>p {}</style><body><h1>One</h1>
        <p>Caf&eacute; <b>pri</b>ces
        soared<script>if (1 < 2) alert("<p>")</script><!-- remark --><p>Up<br>down
        <div hidden><div>unseen</div>still unseen</div><table><tr><td>a<td>b</table>"""
    assert read("a.html", page).text == "One\n\nCafé prices soared\n\nUp\ndown\n\na\n\nb"


SRT = """1
00:00:01,000 --> 00:00:02,500
{\\an8}<i>Our hopes</i>
faded in

2
00:00:02,500 --> 00:00:04,000
1984

3
01:00:00,000 --> 01:00:01,000
- Why? Tell me
- No
"""
VTT = """WEBVTT
Kind: captions

NOTE a remark
on two lines

first
00:01.000 --> 00:02.500 align:start
<c.red>Our hopes</c> faded in

00:02.500 --> 00:04.000
1984

NOTE another

01:00:00.000 --> 01:00:01.000
- Why? Tell&#32;me
- No
"""


@pytest.mark.parametrize(
    ("name", "content"), [("a.srt", SRT.replace("\n", "\r\n")), ("a.vtt", VTT)]
)
def test_sentences_run_across_cues_and_keep_their_times(read, name, content):
    document = read(name, content)
    assert [(s.text, document.note(number).times) for number, s in document.split()] == [
        ("Our hopes faded in 1984", (1, 4)),
        ("- Why?", (3600, 3601)),
        ("Tell me", (3600, 3601)),
        ("- No", (3600, 3601)),
    ]


def test_pdf_words_are_rejoined_and_margins_dropped(read):
    bodies = [
        ["A heading", "", "This meta-", "phor is well-", "known to the Anglo-", "Saxons and it"],
        ["runs over the page with an under-"],
        ["standing."],
    ]
    pages = [["Annual report", "", *body, "", str(n)] for n, body in enumerate(bodies, start=1)]
    pages[1][2:2] = ["then", "and then"]
    pages[2][3:3] = ["It ends", "here."]
    assert read("a.pdf", pdf(*pages)).text == (
        "A heading\n\nThis metaphor\nis well-known\nto the Anglo-Saxons\nand it\nthen\nand then\n"
        "runs over the page with an understanding.\nIt ends\nhere."
    )


def test_a_sentence_runs_on_over_broken_words(read):
    line = "ing words that go on and on and on and on across a wide page of flow-"
    assert (
        len(list(read("a.pdf", pdf(["Here are flow-", line, line, "ing and", "more."])).split()))
        == 1
    )


def test_a_pdf_page_without_text_is_reported(read, warnings):
    assert read("a.pdf", pdf(["Hopes faded."], [])).text == "Hopes faded."
    assert "no text on page 2" in warnings[0]


def test_conllu_keeps_its_own_words(read):
    rows = ["1-2 Don't _", "1 Do _", "2 n't _", "2.1 _ _", "3 go-go SpaceAfter=No", "4 ! _"]
    lines = "".join("{}\t{}\t_\t_\t_\t_\t_\t_\t_\t{}\n".format(*row.split()) for row in rows)
    document = read("a.conllu", f"# text = Don't go-go!\n{lines}\n{lines}")
    assert document.text == "Don't go-go!\nDo n't go-go!"
    for _, sentence in document.split():
        assert [document.text[w.start : w.end] for w in sentence.words] == "Do n't go-go !".split()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", pdf([], []), "probably a scan.*OCR"),
        ("a.pdf", "%PDF-1.4 and no more", "damaged"),
        ("a.docx", docx(paragraph("Cut short"))[:-30], "damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "password"),
        ("a.docx", docx(" " * 21_000_000), "would unpack to 21 MB"),
        ("a.xlsx", "id,text", "not a file from Excel"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "Save it as .docx"),
        ("a.xml", "<TEI>\n<body>\n<p></body></TEI>", "line 3: not well-formed"),
        ("a.xml", "", "not well-formed"),
        ("a.xml", "<TEI><teiHeader/></TEI>", "no <body>"),
        ("a.xml", "<a>" * 501, "more than 500 deep"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY e "ha">]><a>&e;</a>', "entities"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY e SYSTEM "a.xml">]><a>&e;</a>', "entities"),
        ("a.srt", "1\n00:00:01,000 -> 00:00:02,000\nHello", "line 2: these times"),
        ("a.srt", "Hello", "no subtitles"),
        ("a.conllu", "# text = Hi\n1 Hi _", "line 2: expected CoNLL-U's ten fields"),
        ("a.conllu", ("1\tHi" + "\t_" * 8 + "\n") * 2, "line 2: expected word 2"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_explained(read, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(name, content)


@pytest.mark.parametrize(
    ("name", "count", "opening", "ending"),
    [
        ("book_alice_in_wonderland.txt", 1, "Project Gutenberg’s", "new eBooks."),
        ("ewt_newsgroup_cats.conllu", 1, 'Email: "righter"', "GO VEGAN :."),
        ("ewt_newsgroup_consumers.conllu", 1, "Email:", "in Iraq."),
        ("federal_plain_language_guidelines.docx", 1, "Federal Plain", "changes."),
        ("posts_goemotions_dev.tsv", 5426, "Is this in", "tiny voice"),
        ("speech_biden_congress_2021.txt", 1, "Thank you.", "(Applause.)"),
        ("speech_kennedy_inaugural_1961.txt", 1, "John F.", 'our own."'),
        ("subtitles_carbon_footprint.srt", 1, "- So let's", "transformers."),
        ("tei_wells_time_machine.xml", 1, "I INTRODUCTION", "heart of man."),
    ],
)
def test_real_documents_need_no_option(corpora, warnings, name, count, opening, ending):
    documents = list(read_documents(corpora / "documents" / name, warn=warnings.append))
    assert (len(documents), warnings) == (count, [])
    assert documents[0].text.startswith(opening)
    assert documents[-1].text.rstrip().endswith(ending)


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.html", "<p><ruby>Hopes<rt>h<rt>o</ruby> faded", ["Hopes faded"]),
        ("a.html", '<div style="DISPLAY: none">Sign in</div>Hopes faded', ["Hopes faded"]),
        (
            "a.xml",
            "<TEI><text><body><w>We</w><w><seg>ca</seg></w><w>n't</w><pc>,</pc><w>so</w> <pc>(</pc>"
            '<w part="I">le</w><w part="F">t</w><w>go</w></body></text></TEI>',
            ["We can't, so (let go"],
        ),
        ("a.json", '{"data": [{"text": "Up"}, {"text": "Down"}], "meta": {}}', ["Up", "Down"]),
        ("a.json", '{"body": "Hopes faded", "replies": [{"text": "Up"}]}', ["Hopes faded"]),
    ],
)
def test_markup_neither_loses_words_nor_runs_them_together(tmp_path, name, content, texts):
    (tmp_path / name).write_text(content)
    assert [document.text for document in read_documents(tmp_path / name)] == texts


@pytest.mark.parametrize("mark", ["<![>", "<![ 1 ]>", "<![]]>"])
def test_a_marked_section_without_a_name_is_text(read, mark):
    assert read("a.html", f"<p>Hopes {mark} faded.</p>").text == f"Hopes {mark} faded."
