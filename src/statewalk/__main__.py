from statewalk.cli import main

main()
