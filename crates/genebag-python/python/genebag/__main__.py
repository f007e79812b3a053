"""``python -m genebag``."""

from genebag._command import main

raise SystemExit(main())
