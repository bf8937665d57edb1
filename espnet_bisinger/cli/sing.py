"""`bisinger sing`."""

import gc
from argparse import Namespace

from espnet_bisinger.audio.files import write_audio
from espnet_bisinger.cli.messages import Progress, collecting_notices, tell
from espnet_bisinger.cli.outputs import plan_outputs
from espnet_bisinger.cli.songs import Source, for_each_song, load_registry, read_song
from espnet_bisinger.cli.voices import load_voice
from espnet_bisinger.files import writing


def run(options: Namespace) -> bool:
    outputs = plan_outputs(options)
    registry = load_registry(options)
    voice, sampler = load_voice(options)

    def sing(index: int, source: Source) -> None:
        output = outputs[index]
        with collecting_notices() as notices:
            parts = read_song(source, options, registry)
            progress = Progress(parts[0].source)

            def after_phrase(done: int, total: int) -> None:
                if done < total:
                    notices.tell_held()
                progress.update(done, total)

            performance = voice.perform(
                parts,
                singer=options.singer,
                language=options.language,
                registry=registry,
                seed=options.seed,
                sampler=sampler,
                threads=options.threads,
                progress=after_phrase,
            )
            with writing(output.audio):
                write_audio(output.audio, performance.samples, performance.rate)
        if output.renamed:
            tell(f"{source}: another score has the same name, so this one is {output.audio}")
        if output.plot:
            from espnet_bisinger.plot import write_plot  # matplotlib is slow to import

            with writing(output.plot):
                write_plot(output.plot, parts, performance, title=output.audio.stem)
            if output is not outputs[-1]:
                # Figures are large cycles that would pile up. The dictionaries are older, and
                # searching them again for each song is slow.
                gc.collect(generation=1)

    return for_each_song(options, sing)
