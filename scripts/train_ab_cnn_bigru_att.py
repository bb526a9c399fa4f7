"""Train and export ab-cnn-bigru-att. Takes the options of `tfshorttext train`."""

import sys

from tfshorttext.cli.main import main

if __name__ == "__main__":
    main(["train", "ab-cnn-bigru-att", *sys.argv[1:]])
