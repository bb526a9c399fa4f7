"""Train and export bert-bigru-mha. Takes the options of `tfshorttext train`."""

import sys

from tfshorttext.cli.main import main

if __name__ == "__main__":
    main(["train", "bert-bigru-mha", *sys.argv[1:]])
