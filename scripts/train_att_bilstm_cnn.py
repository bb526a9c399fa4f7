"""Train and export att-bilstm-cnn. Takes the options of `tfshorttext train`."""

import sys

from tfshorttext.cli.main import main

if __name__ == "__main__":
    main(["train", "att-bilstm-cnn", *sys.argv[1:]])
