import sys

from jointlab_grader.cli import main

if __name__ == "__main__":
    sys.exit(main())
