"""Train and export attention-multi-feature. Takes the options of `tfshorttext train`."""

import sys

from tfshorttext.cli.main import main

if __name__ == "__main__":
    main(["train", "attention-multi-feature", *sys.argv[1:]])
