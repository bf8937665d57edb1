"""What each form of test asks, and which answers it takes."""

from dataclasses import dataclass

NO_PREFERENCE, RIGHT, WRONG = "none", "right", "wrong"


@dataclass(frozen=True)
class Form:
    title: str
    measure: str
    """The heading of a system's mean in the report."""
    question: str
    instructions: str
    choices: dict[str, str]
    """Each answer and its label. In a preference test, each clip of the trial is one too."""

    @property
    def is_scale(self) -> bool:
        """Whether the answers are numbers, rather than categories."""
        return all(choice[0].isdigit() for choice in self.choices)


FORMS = {
    # BiSinger, section 4.3, with the labels of ITU-T P.800's listening-quality scale.
    "mos": Form(
        "Mean opinion score",
        "MOS",
        "How good is this recording?",
        "Rate each recording from 1 (bad) to 5 (excellent), in half steps.",
        {
            "1": "Bad",
            "1.5": "",
            "2": "Poor",
            "2.5": "",
            "3": "Fair",
            "3.5": "",
            "4": "Good",
            "4.5": "",
            "5": "Excellent",
        },
    ),
    # BiSinger, figure 4.
    "preference": Form(
        "Preference",
        "Chosen",
        "Which version is best?",
        "You will hear versions of the same line. Choose the best one.",
        {NO_PREFERENCE: "No preference"},
    ),
    # ITU-T P.800's degradation category scale, as in the CLUSTERGEN paper's table 3.
    "dmos": Form(
        "Degradation mean opinion score",
        "DMOS",
        "How degraded is the sample, compared with the original?",
        "You will hear an original and then a sample. Rate how degraded the sample is.",
        {
            "5": "Degradation is inaudible",
            "4": "Degradation is audible but not annoying",
            "3": "Degradation is slightly annoying",
            "2": "Degradation is annoying",
            "1": "Degradation is very annoying",
        },
    ),
    # The pronunciation paper, section 4.4.
    "pronunciation": Form(
        "Pronunciation",
        "Judged right",
        "Is this pronounced correctly?",
        "Read each text, listen, and say whether the recording pronounces it correctly.",
        {RIGHT: "Right", WRONG: "Wrong"},
    ),
}
