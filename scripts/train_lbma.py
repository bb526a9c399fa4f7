"""Train and export lbma. Takes the options of `tfshorttext train`."""

import sys

from tfshorttext.cli.main import main

if __name__ == "__main__":
    main(["train", "lbma", *sys.argv[1:]])
