from quality_gate.cli.main import main

raise SystemExit(main())
