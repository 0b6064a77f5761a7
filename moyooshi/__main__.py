"""`python -m moyooshi`"""

from moyooshi.cli import main

main(prog_name="moyooshi")
