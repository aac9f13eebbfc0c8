import sys

from prosolve.cli.main import main

sys.exit(main())
