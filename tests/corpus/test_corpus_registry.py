import pytest
from corpus_files import SEE_ME, load, record, write

from espnet_bisinger import read_registry
from espnet_bisinger.corpus.readers.folder import transcribed

pytestmark = pytest.mark.usefixtures("in_process")


def test_an_edited_registry_is_not_hidden_by_the_cache(tmp_path):
    root = tmp_path / "corpus"
    record(root / "speech/a.wav", SEE_ME)
    write(root / "speech/a.txt", "see me")
    for entry, phones in (("en\tM AY", ("M", "AY")), ("id\tmén", ("M", "EH", "N"))):
        write(tmp_path / "words.tsv", f"me\t{entry}")
        corpus = load("folder", root, registry=read_registry(tmp_path / "words.tsv"))
        last = corpus.speech[0].syllables[-1]
        assert (last.syllable.phones, last.syllable.language) == (phones, "en")
        assert len(last.edges) == len(phones) + 1
        assert corpus.notices[0][1] == "registry line 1, 'me', fired: it matches 'me'"


@pytest.mark.parametrize(
    ("table", "encoding"),
    [
        ('a\t"Ya," katanya\n', "utf-8"),
        ('"a.wav"\t"""Ya,"" katanya"\r\n', "utf-16"),
        ('client_id\tpath\tsentence\n7\ta.mp3\t"Ya," katanya\n', "utf-8-sig"),
    ],
)
def test_transcripts_as_written(tmp_path, table, encoding):
    write(tmp_path / "a.wav", "")
    write(tmp_path / "transcripts.tsv", table, encoding)
    assert [(name, text()) for name, _, text in transcribed(tmp_path)] == [("a", '"Ya," katanya')]
