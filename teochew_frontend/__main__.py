"""`python -m teochew_frontend` is `tcfe`."""

from teochew_frontend.cli import main

if __name__ == "__main__":
    main()
