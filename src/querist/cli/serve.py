"""`querist serve`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from querist.cli.options import Device, Model, Threads
from querist.settings import Settings


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8642,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs a token.")
    ] = "127.0.0.1",
    token: Annotated[
        str | None, typer.Option(envvar="QUERIST_TOKEN", help="A secret that requests must bear.")
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(
            envvar="QUERIST_DATA",
            help="The folder that keeps quizzes and studies.",
            show_default="your data folder",
        ),
    ] = None,
    treebank: Annotated[
        Path | None, typer.Option(help="A `querist treebank` folder, to correct its trees.")
    ] = None,
    extractor_model: Model = None,
    generator_model: Model = None,
    reader_model: Model = None,
    scorer_model: Model = None,
    threads: Threads = None,
    device: Device = "cpu",
) -> None:
    """Make and review quizzes in your browser, and serve the HTTP API."""
    import webbrowser
    from threading import Thread

    from platformdirs import user_data_path

    from querist.stages import provenance
    from querist.web.app import create_app
    from querist.web.server import listen, run

    settings = Settings(
        extractor_model=extractor_model,
        generator_model=generator_model,
        reader_model=reader_model,
        scorer_model=scorer_model,
        threads=threads,
        device=device,
    )
    # A wrong folder is reported now, rather than at the first request.
    provenance(settings)
    data = data or user_data_path("querist", appauthor=False)
    app = create_app(data, settings, treebank, token)
    listener, address = listen(host, port, token)
    typer.echo(f"Querist is at {address}", err=True)
    typer.echo(f"Your work is saved in {data}. Press Ctrl-C to stop.", err=True)
    if browser:
        # Opening some browsers does not return until they are closed.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with listener, suppress(KeyboardInterrupt):
        run(app, listener)
