from darkhorse.cli import main

main()
