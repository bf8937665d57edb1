"""Small score files, written from a shorthand."""

import io
import json
import zipfile

import mido

FORWARD = '<barline location="left"><repeat direction="forward"/></barline>'
BACKWARD = '<barline location="right"><repeat direction="backward"/></barline>'


def lyric(text, line=1):
    syllabic = "begin" if text.endswith("-") else "single"
    body = f"<syllabic>{syllabic}</syllabic><text>{text.removesuffix('-')}</text>"
    return f'<lyric number="{line}">{body}</lyric>'


def note(pitch, beats, *verses, extra="", voice=1):
    """A note such as `C4` or a `rest`; no beats make a grace note."""
    head = f"<pitch><step>{pitch[0]}</step><octave>{pitch[1:]}</octave></pitch>"
    length = f"<duration>{beats * 12:g}</duration>" if beats is not None else "<grace/>"
    lyrics = "".join(lyric(text, line) for line, text in enumerate(verses, 1) if text)
    head = "<rest/>" if pitch == "rest" else head
    return f"<note>{head}{length}<voice>{voice}</voice>{extra}{lyrics}</note>"


def tie(*kinds):
    return "".join(f'<tie type="{kind}"/>' for kind in kinds)


def backup(beats):
    return f"<backup><duration>{beats * 12}</duration></backup>"


def sound(**attributes):
    pairs = " ".join(f'{name}="{value}"' for name, value in attributes.items())
    return f"<direction><sound {pairs}/></direction>"


def printed(body):
    return f"<direction><direction-type>{body}</direction-type></direction>"


def ending(passes, content):
    start, stop = (
        f'<barline><ending number="{passes}" type="{kind}"/></barline>'
        for kind in ("start", "stop")
    )
    return start + content + stop


def musicxml(*bars, **parts):
    """One part from the bars, or several from keywords."""
    names, bodies = "", ""
    for name, measures in (parts or {"Voice": bars}).items():
        names += f'<score-part id="{name}"><part-name>{name}</part-name></score-part>'
        divisions = "<attributes><divisions>12</divisions></attributes>"
        body = "".join(
            f'<measure number="{number}">{divisions * (number == 1)}{content}</measure>\n'
            for number, content in enumerate(measures, 1)
        )
        bodies += f'<part id="{name}">{body}</part>'
    return f"<score-partwise>\n<part-list>{names}</part-list>{bodies}</score-partwise>"


def mxl(text):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        container = '<container><rootfiles><rootfile full-path="s.xml"/></rootfiles></container>'
        archive.writestr("META-INF/container.xml", container)
        archive.writestr("a.xml", "<cover/>")
        archive.writestr("s.xml", text)
    return buffer.getvalue()


def keys(*notes, channel=0):
    """MIDI events for (start tick, end tick, pitch), at 480 ticks a beat."""
    return [
        (tick, mido.Message("note_on", note=pitch, velocity=velocity, channel=channel))
        for start, end, pitch in notes
        for tick, velocity in ((start, 64), (end, 0))
    ]


def quarters(count, pitch=60, channel=0):
    return keys(*((480 * i, 480 * i + 480, pitch) for i in range(count)), channel=channel)


def words(texts, kind="lyrics", encoding="utf-8"):
    """One text event a beat; None leaves a beat out."""
    return [
        (480 * beat, mido.MetaMessage(kind, text=text.encode(encoding).decode("latin1")))
        for beat, text in enumerate(texts)
        if text is not None
    ]


def midi(*tracks):
    file = mido.MidiFile(ticks_per_beat=480)
    for events in tracks:
        track, now = file.add_track(), 0
        for tick, message in sorted(events, key=lambda event: event[0]):
            track.append(message.copy(time=tick - now))
            now = tick
    buffer = io.BytesIO()
    file.save(file=buffer)
    return buffer.getvalue()


def ust(*notes, tempo="120"):
    """Notes are (ticks, lyric, pitch, further lines...)."""
    text = f"[#VERSION]\nUST Version1.2\n[#SETTING]\nTempo={tempo}\n"
    for number, (ticks, word, pitch, *more) in enumerate(notes):
        lines = [f"[#{number:04}]", f"Length={ticks}", f"Lyric={word}", f"NoteNum={pitch}", *more]
        text += "\n".join(lines) + "\n"
    return text + "[#TRACKEND]\n"


def ustx(*lyrics, head="bpm: 120\n", position=0):
    notes = "".join(
        f"  - position: {480 * beat}\n    duration: 480\n    tone: 60\n    lyric: {word}\n"
        for beat, word in enumerate(lyrics)
    )
    part = f"- track_no: 0\n  position: {position}\n  notes:\n{notes}"
    return f"{head}tracks:\n- track_name: Lead\nvoice_parts:\n{part}"


def ds(**changes):
    phrase = {
        "offset": 1.0,
        "text": "SP 音 乐 AP",
        "ph_seq": "SP y in y ve AP",
        "note_seq": "rest C4 D#4/Eb4 E4-20 rest",
        "note_dur": "0.25 0.5 0.5 0.25 0.5",
        "note_slur": "0 0 0 1 0",
    }
    kept = {key: value for key, value in (phrase | changes).items() if value is not None}
    return json.dumps([kept], ensure_ascii=False, indent=1)


def espnet(*notes, tempo=100):
    items = ["st", "et", "lyric", "midi", "phn"]
    return json.dumps({"tempo": tempo, "item_list": items, "note": notes}, ensure_ascii=False)


def saved(folder, name, content):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def rows(score):
    return [(round(n.start, 6), round(n.end, 6), n.midi, n.lyric) for n in score.notes]


def sung(score):
    return " ".join(note.lyric for note in score.notes)


_TWO_VERSES = musicxml(
    sound(tempo=90) + FORWARD + note("C4", 1, "我", "la") + note("D4", None, "a"),
    ending(1, note("D4", 1, "o-", extra=tie("start")) + BACKWARD),
    ending(2, note("E4", 1, "pen") + sound(dacapo="yes")),
)
SAMPLES = {
    "a.musicxml": _TWO_VERSES,
    "a.mxl": mxl(_TWO_VERSES),
    "a.mid": midi([(0, mido.MetaMessage("set_tempo"))], words("我和你") + quarters(3)),
    "a.ust": ust((480, "我", 60), (480, "R", 60), (240, "你", 62, "Tempo=60")),
    "a.ustx": ustx("我", "+~", "you"),
    "a.ds": ds(),
    "a.json": espnet([0, 0.5, "我", 60, "w_o"], [0.5, 1, "—", 62, "o"]),
}
