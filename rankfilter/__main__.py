from rankfilter.cli import main

main(prog_name="rankfilter")
