"""Source text in, one model of it out. `parsing.parse` gives the model; `docs/languages.md` defines what is counted."""
