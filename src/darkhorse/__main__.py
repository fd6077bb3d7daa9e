from darkhorse.cli import program

program()
