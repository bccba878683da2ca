from ostensive.interfaces.cli import main

main()
