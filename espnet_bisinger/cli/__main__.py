from espnet_bisinger.cli.main import main

raise SystemExit(main())
