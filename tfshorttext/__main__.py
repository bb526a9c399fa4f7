from tfshorttext.cli.main import main

main()
