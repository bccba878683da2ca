"""The `ostensive` command."""


def main() -> None:
    from ostensive.interfaces.cli.app import run

    run()
